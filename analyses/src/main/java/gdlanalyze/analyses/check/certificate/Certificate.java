package gdlanalyze.analyses.check.certificate;

import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Struct;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * All that is needed to check the verdicts on a game again.
 *
 * @param game the {@link #fingerprint} of its rules
 * @param signals the names of the proofs' literals: literal {@code n} is name {@code n}, counted from 1, and {@code -n} its negation
 * @param proofs each may use the invariants of those before it
 * @param exhaustive whether all states were listed, which may have decided more than the proofs do
 */
public record Certificate(
        String game, List<String> signals, List<Exclusion> proofs, List<Witness> witnesses, boolean exhaustive) {
    /**
     * That no play shows a target.
     *
     * @param abstraction the depth of the abstraction that the proof is about, or {@link #REAL_GAME}
     */
    public record Exclusion(String target, int abstraction, Proof proof) {
        public static final int REAL_GAME = -1;
    }

    /** A play that shows one. {@code loopStart} is -1 unless it is a loop. */
    public record Witness(String target, List<List<String>> moves, int loopStart) {
        public static Witness of(String target, Play play) {
            return new Witness(
                    target,
                    play.moves().stream()
                            .map(joint -> joint.stream().map(Struct::toString).toList())
                            .toList(),
                    play.loopStart().orElse(-1));
        }

        /** Empty if a move is not a term. */
        public Optional<Play> play() {
            try {
                return Optional.of(new Play(
                        moves.stream()
                                .map(joint -> joint.stream()
                                        .map(KifReader::readGroundTerm)
                                        .toList())
                                .toList(),
                        loopStart < 0 ? OptionalInt.empty() : OptionalInt.of(loopStart)));
            } catch (IllegalArgumentException unreadable) {
                return Optional.empty();
            }
        }
    }

    /** What it holds, in words. */
    public String contents() {
        return "proofs: " + proofs.size() + ", plays: " + witnesses.size()
                + (exhaustive ? ", and that all states can be listed" : "");
    }

    /** The SHA-256 of the rules, which their comments and layout do not change. */
    public static String fingerprint(Game game) {
        String rules =
                game.sheet().rules().stream().map(rule -> rule.asTerm() + "\n").collect(Collectors.joining());
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(rules.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
