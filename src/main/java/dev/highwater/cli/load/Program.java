package dev.highwater.cli.load;

import dev.highwater.platform.ShellLines;
import java.io.File;
import java.nio.file.Path;

/** How this program is started, for commands that are to be pasted by somebody who may have no alias for it. */
final class Program {

    private Program() {}

    static String command() {
        String classPath = System.getProperty("java.class.path");
        return classPath.endsWith(".jar") && !classPath.contains(File.pathSeparator)
                ? "java -jar "
                        + ShellLines.quoted(
                                Path.of(classPath).toAbsolutePath().normalize().toString())
                : "highwater";
    }
}
