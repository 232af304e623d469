package gdlanalyze.cli.io;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The files of a git repository as they were at one commit. It runs the program {@code git}. Threads may share it. */
public final class Revision {
    private final String name;
    private final Map<Path, Commit> byFolder = new HashMap<>();
    private final Map<Path, Commit> byRoot = new HashMap<>();

    /** Its files by their paths from the root, and for a file that has been renamed since, its old path. */
    private record Commit(Repository repository, String id, Set<String> files, Map<String, String> renamed) {}

    /** A file as it was, and a name for it that git understands. */
    public record File(String name, String text) {}

    public Revision(String name) {
        this.name = name;
    }

    /** None if the file is newer than the commit. */
    public Optional<File> read(String file) {
        Commit commit = commit(Repository.beside(file).root());
        String now = commit.repository().relative(file);
        String path = commit.renamed().getOrDefault(now, now);
        return Optional.of(path)
                .filter(commit.files()::contains)
                .map(known -> new File(
                        name + ":" + known,
                        Sources.decode(git(
                                        commit.repository().root(), "cat-file", "--filters", commit.id() + ":" + known))
                                .text()));
    }

    private synchronized Commit commit(Path folder) {
        return byFolder.computeIfAbsent(
                folder,
                unused -> byRoot.computeIfAbsent(
                        Sources.path(
                                text(folder, "rev-parse", "--show-toplevel").stripTrailing()),
                        this::open));
    }

    private Commit open(Path root) {
        String id = text(root, "rev-parse", "--verify", "--end-of-options", name + "^{commit}")
                .strip();
        // Each rename is a status, the old path and the new one.
        List<String> renames =
                fields(text(root, "diff", "--name-status", "-z", "--find-renames", "--diff-filter=R", id));
        Map<String, String> renamed = new HashMap<>();
        for (int at = 0; at + 2 < renames.size(); at += 3) {
            renamed.put(renames.get(at + 2), renames.get(at + 1));
        }
        return new Commit(
                new Repository(root),
                id,
                Set.copyOf(fields(text(root, "ls-tree", "-r", "-z", "--name-only", id))),
                renamed);
    }

    private static List<String> fields(String text) {
        return List.of(text.split("\0", -1));
    }

    private String text(Path folder, String... arguments) {
        return new String(git(folder, arguments), StandardCharsets.UTF_8);
    }

    private byte[] git(Path folder, String... arguments) {
        try {
            Process git = new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments))
                            .toList())
                    .directory(folder.toFile())
                    .start();
            byte[] output = git.getInputStream().readAllBytes();
            String said = new String(git.getErrorStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            if (git.onExit().join().exitValue() != 0) {
                throw new UserError("--since " + name + ": "
                        + (List.of(arguments).contains("--verify")
                                ? "git has no such commit in " + folder + "; a shallow clone may need to fetch it"
                                : "in " + folder + ", git says: " + said));
            }
            return output;
        } catch (IOException failure) {
            throw new UserError("--since needs git: " + failure.getMessage());
        }
    }
}
