package dev.highwater.cli.files;

import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "schema",
        description = "Write the JSON Schema of a file of definitions, for editors.",
        footerHeading = "%n",
        footer = """
                It needs no service.

                Examples:
                  highwater schema > highwater.schema.json

                Then start each file with:
                  # yaml-language-server: $schema=highwater.schema.json""")
public final class SchemaCommand implements Callable<Integer> {

    private final Shell shell;

    public SchemaCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        shell.out().document(FileSchema.text());
        return ExitStatus.OK.code();
    }
}
