package gdlanalyze.analyses.infer.decompose;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.Samples;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DecomposerTest {
    private static Decomposition of(String text) {
        return Games.session(text, Section.DECOMPOSITION).decomposition().orStop();
    }

    /** Some walks on random graphs. A move takes one of two exits: in one walk, in all at once, or in the walk whose phase it is. */
    private static String compose(Decomposition.Kind kind, int parts, Random random) {
        StringBuilder text = new StringBuilder(
                "(role r) (init (time 0)) (<= (next (time ?n)) (true (time ?m)) (succ ?m ?n)) (exit left) (exit right)\n");
        IntStream.range(0, 4 * parts)
                .forEach(time ->
                        text.append("(succ " + time + " " + (time + 1) + ") (phase " + time + " w" + time / 4 + ")"));
        text.append(
                "(<= terminal (true (time " + 4 * parts + "))) (<= (goal r 100) home) (<= (goal r 0) (not home))\n");
        String all = IntStream.range(0, parts).mapToObj(part -> " ?e" + part).collect(Collectors.joining());
        text.append(
                switch (kind) {
                    case PARALLEL -> "(<= (legal r (go" + all + "))" + all.replaceAll(" (\\S+)", " (exit $1)") + ")";
                    case SERIAL -> "(<= (legal r (go ?w ?e)) (exit ?e) (true (time ?t)) (phase ?t ?w))";
                    default -> "(<= (legal r (go ?w ?e)) (exit ?e) (phase ?t ?w))";
                });
        for (int part = 0; part < parts; part++) {
            String walk = "w" + part;
            int size = 3 + random.nextInt(2);
            for (int node = 0; node < size; node++) {
                text.append("(edge " + walk + " n" + node + " left n" + (node + 1) % size + ") (edge " + walk + " n"
                        + node + " right n" + (node + 2 + random.nextInt(size - 2)) % size + ")");
            }
            text.append("(init (at " + walk + " n0)) (<= home (true (at " + walk + " n1)))\n")
                    .append(
                            kind == Decomposition.Kind.PARALLEL
                                    ? "(<= (takes " + walk + " ?e" + part + ") (does r (go" + all + ")))"
                                    : "(<= (takes " + walk + " ?e) (does r (go " + walk + " ?e)))");
        }
        return text
                + "(<= (moves ?w) (takes ?w ?e)) (<= (next (at ?w ?y)) (true (at ?w ?x)) (takes ?w ?e) (edge ?w ?x ?e ?y)) (<= (next (at ?w ?x)) (true (at ?w ?x)) (not (moves ?w)))";
    }

    @ParameterizedTest
    @EnumSource(
            value = Decomposition.Kind.class,
            names = {"CHOICE", "PARALLEL", "SERIAL"})
    void composedGamesComeApartAgain(Decomposition.Kind kind) {
        for (int seed = 0; seed < 4; seed++) {
            int parts = 2 + seed % 2;
            Decomposition found = of(Games.disguise(
                    compose(kind, parts, new Random(seed)), seed, name -> "x" + new StringBuilder(name).reverse()));
            assertThat(found.kind()).isEqualTo(kind);
            assertThat(found.evidence()).isEqualTo(Evidence.proved());
            assertThat(found.subgames())
                    .hasSize(parts)
                    .allSatisfy(part -> assertThat(part.fluents().stream()
                                    .map(fluent -> fluent.arg(0))
                                    .distinct())
                            .hasSize(1));
            assertThat(found.shared()).allMatch(fluent -> fluent.name().equals("xemit"));
        }
    }

    @Test
    void linesJoinCellsButAnEndingOnEmptyHeapsJoinsNothing() {
        assertThat(of(Samples.read("tictactoe.kif")).kind()).isEqualTo(Decomposition.Kind.NONE);
        Decomposition heaps = of(Samples.read("heaps.kif"));
        assertThat(heaps.subgames()).hasSize(3);
        assertThat(heaps.ending().form()).isEqualTo(Decomposition.Combination.Form.ALL);
        assertThat(heaps.idleMoves()).containsExactly(Struct.of("wait"));
    }

    @Test
    void aCompoundMoveIsShownByItsPart() {
        assertThat(of(Samples.read("lamps.kif")).subgames().get(0).moves())
                .map(Struct::toString)
                .containsExactly("(flip 1 ?2)", "(flip 2 ?2)", "(flip 3 ?2)");
    }

    @Test
    void aDependencyThatPlayNeverShowsIsNotCalledIndependence() {
        Decomposition found = of(Samples.read("heaps.kif")
                + "(<= (legal ?who (leave north 3)) (true (turn ?who)) (true (stones east 1)) (true (stones east 2)))");
        assertThat(found.kind() == Decomposition.Kind.NONE
                        || (found.evidence() instanceof Evidence.Observed observed && observed.states() > 0))
                .isTrue();
    }
}
