package dev.highwater.cli.apply;

import dev.highwater.cli.files.DefinitionFiles;
import dev.highwater.cli.files.SourceFiles;
import dev.highwater.cli.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

final class FilesOption {

    @Option(
            names = {"-f", "--file"},
            required = true,
            arity = "1..*",
            paramLabel = "PATH",
            description = "Files of definitions, folders of them, or - for standard input.")
    List<String> paths = new ArrayList<>();

    List<SourceFiles> read(Shell shell) {
        return DefinitionFiles.read(shell, paths);
    }
}
