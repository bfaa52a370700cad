package lxld.cli;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/** The run from which the launcher has Java create its ahead-of-time cache. It writes to the working directory. */
public final class CommandTraining {
    public static final String CFG_FILE = "training.cfg";

    /** Training has no server to connect to, so the classes of these jars are loaded by name. */
    private static final Pattern PRELOADED_JARS = Pattern.compile(".*[/\\\\](lxld|postgresql)\\.jar");

    private static final String CFG = """
            set table t
            set seed 1
            key id int64: row * 7919 % 100003
            fld amount dec: dec(row) / 4
            fld ratio float: row / 7.0
            fld note str: 'note, ' + row
            fld due date: 2024-01-31
            fld placed ts: now
            fld paid bool: row % 2 == 0
            """;

    private CommandTraining() {}

    public static void main(String[] arguments) throws IOException {
        Files.writeString(Path.of(CFG_FILE), CFG);
        runCommand("-c", "1000", "--out", "training.csv", CFG_FILE);
        runCommand("--set", "url=jdbc:sqlite:training.db", "--set", "create=yes", CFG_FILE, "training.csv");
        runCommand("--sandbox", CFG_FILE, "training.csv");
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (PRELOADED_JARS.matcher(jar).matches()) {
                loadClasses(jar);
            }
        }
    }

    private static void runCommand(String... arguments) {
        Terminal terminal = new Terminal(OutputStream.nullOutputStream(), System.err, false);
        int status = new Command(terminal, System.getenv()).run(List.of(arguments));
        if (status != 0) {
            throw new IllegalStateException(List.of(arguments) + " exited with " + status);
        }
    }

    private static void loadClasses(String jar) throws IOException {
        try (JarFile entries = new JarFile(jar)) {
            entries.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .forEach(name -> loadClass(name.replace(".class", "").replace('/', '.')));
        }
    }

    private static void loadClass(String name) {
        try {
            Class.forName(name, false, CommandTraining.class.getClassLoader());
        } catch (ClassNotFoundException | NoClassDefFoundError _) {
            // It needs an optional library, so no run loads it either.
        }
    }
}
