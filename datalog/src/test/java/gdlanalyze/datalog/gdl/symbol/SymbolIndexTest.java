package gdlanalyze.datalog.gdl.symbol;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.SourceText;
import java.util.List;
import org.junit.jupiter.api.Test;

class SymbolIndexTest {
    private static List<String> uses(String text, Dialect dialect) {
        return SymbolIndex.of(text, dialect)
                .occurrences()
                .map(one -> new SourceText(text).of(one.span()) + " " + one.use())
                .toList();
    }

    @Test
    void aRelationAndAFluentOfOneNameAreTwoSymbols() {
        assertThat(SymbolIndex.of("(<= (next (Cell ?x)) (cell ?x) (not (true (CELL ?X))))", Dialect.KIF)
                        .occurrences()
                        .map(Occurrence::symbol)
                        .distinct())
                .map(symbol -> symbol.space() + " " + symbol.name())
                .containsExactly("RELATION next", "TERM cell", "VARIABLE ?x", "RELATION cell", "RELATION true");
    }

    @Test
    void anInfixOperatorIsNoSymbol() {
        assertThat(uses("p(X) :- q(Y), not 'r s', X = Y + 1.\nq(1).", Dialect.INFIX))
                .containsExactly(
                        "p DEFINES_RELATION",
                        "X MENTIONS",
                        "q READS",
                        "Y MENTIONS",
                        "'r s' NEGATES",
                        "X MENTIONS",
                        "Y MENTIONS",
                        "1 MENTIONS",
                        "q DEFINES_RELATION",
                        "1 LISTS");
    }

    @Test
    void anUpdateRuleReadsItsConditionsAndSetsItsEffects() {
        assertThat(uses("go :: ~open & plus(1,1,2) ==> ~shut & open", Dialect.EPILOG))
                .containsExactly(
                        "go OFFERS_MOVE",
                        "open NEGATES",
                        "1 MENTIONS",
                        "1 MENTIONS",
                        "2 MENTIONS",
                        "shut SETS_FLUENT",
                        "open SETS_FLUENT");
    }

    @Test
    void theGraphHasAnEdgeForEachWayOfReading() {
        RelationGraph graph =
                RelationGraph.of(SymbolIndex.of("(<= p q (not q) (true r)) (<= p q) (<= broken (", Dialect.KIF));
        assertThat(graph.nodes()).map(RelationGraph.Node::name).containsExactly("p", "q", "true");
        assertThat(graph.edges())
                .containsExactly(
                        new RelationGraph.Edge(1, 0, true),
                        new RelationGraph.Edge(1, 0, false),
                        new RelationGraph.Edge(2, 0, true));
    }
}
