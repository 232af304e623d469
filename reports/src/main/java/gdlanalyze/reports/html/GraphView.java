package gdlanalyze.reports.html;

import gdlanalyze.datalog.gdl.symbol.RelationGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** The dependency graph, laid out in layers by the Eclipse Layout Kernel, and a panel for each relation that a click opens. */
record GraphView(RelationGraph graph, SourceView source, String id) {
    // A larger drawing takes seconds to lay out, and nobody could read it.
    private static final int MAX_EDGES = 400;
    private static final int MAX_NODES = 200;
    private static final int MAX_PANELS = 2000;
    private static final int MAX_CLAUSES = 12;
    private static final double CHARACTER_WIDTH = 7.3;
    private static final int BOX_HEIGHT = 24;

    Html build() {
        int count = graph.nodes().size();
        if (count > MAX_PANELS) {
            return Html.of("p class=\"dim\"", "There are " + count + " relations, which are too many to show.");
        }
        boolean fits = count <= MAX_NODES && graph.edges().size() <= MAX_EDGES;
        return Html.of(
                "div class=\"graph\"",
                Html.of(
                        "p class=\"dim\"",
                        fits
                                ? "An arrow leads from a relation to one that reads it, and is dashed for a negation. Click a relation to see its rules and its neighbours."
                                : "The graph is too large to draw. Click a relation to see its rules and its neighbours."),
                fits
                        ? Html.of("div class=\"scroll\"", drawing())
                        : Html.of("p", IntStream.range(0, count).mapToObj(this::button)),
                IntStream.range(0, count).mapToObj(this::panel));
    }

    private Html drawing() {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
        root.setProperty(CoreOptions.DIRECTION, Direction.RIGHT);
        root.setProperty(CoreOptions.SPACING_NODE_NODE, 12.0);
        root.setProperty(CoreOptions.SPACING_EDGE_EDGE, 6.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 6.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
        List<ElkNode> boxes = new ArrayList<>();
        for (int node = 0; node < graph.nodes().size(); node++) {
            ElkNode box = ElkGraphUtil.createNode(root);
            // A box is tall enough for its arrows to stay apart.
            long arrows = Math.max(
                    neighbours(node, true).count(), neighbours(node, false).count());
            box.setDimensions(
                    16 + CHARACTER_WIDTH * graph.nodes().get(node).name().length(),
                    (double) Math.max(BOX_HEIGHT, 8 * arrows));
            boxes.add(box);
        }
        List<ElkEdge> arrows = graph.edges().stream()
                .map(edge -> ElkGraphUtil.createSimpleEdge(boxes.get(edge.read()), boxes.get(edge.reader())))
                .toList();
        new RecursiveGraphLayoutEngine().layout(root, new BasicProgressMonitor());
        return Html.of(
                format(
                        "svg viewBox=\"0 0 %.0f %.0f\" style=\"max-width:%.0fpx;min-width:%.0fpx\"",
                        root.getWidth(), root.getHeight(), root.getWidth(), 0.85 * root.getWidth()),
                Html.of(
                        "marker id=\"" + id
                                + "-arrow\" viewBox=\"0 0 8 8\" refX=\"8\" refY=\"4\" markerUnits=\"userSpaceOnUse\" markerWidth=\"7\" markerHeight=\"7\" orient=\"auto\"",
                        Html.of("path d=\"M0 0L8 4L0 8z\"")),
                IntStream.range(0, arrows.size())
                        .mapToObj(at -> arrow(
                                graph.edges().get(at),
                                arrows.get(at).getSections().get(0))),
                IntStream.range(0, boxes.size()).mapToObj(node -> box(node, boxes.get(node))));
    }

    private Html arrow(RelationGraph.Edge edge, ElkEdgeSection route) {
        String bends = route.getBendPoints().stream()
                .map(bend -> format("L%.0f %.0f", bend.getX(), bend.getY()))
                .collect(Collectors.joining());
        return Html.of(format(
                "path class=\"%s\" data-from=\"%d\" data-to=\"%d\" marker-end=\"url(#%s-arrow)\" d=\"M%.0f %.0f%sL%.0f %.0f\"",
                edge.positive() ? "edge" : "edge negated",
                edge.read(),
                edge.reader(),
                id,
                route.getStartX(),
                route.getStartY(),
                bends,
                route.getEndX(),
                route.getEndY()));
    }

    private Html box(int node, ElkNode box) {
        RelationGraph.Node relation = graph.nodes().get(node);
        return Html.of(
                "g tabindex=\"0\" role=\"button\" data-relation=\"" + node + "\" class=\""
                        + (relation.isKeyword() ? "node keyword" : "node") + "\"",
                Html.of(format(
                        "rect rx=\"4\" x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\"",
                        box.getX(), box.getY(), box.getWidth(), box.getHeight())),
                Html.of(
                        format(
                                "text x=\"%.0f\" y=\"%.0f\"",
                                box.getX() + box.getWidth() / 2, box.getY() + box.getHeight() / 2),
                        relation.name()));
    }

    private Html panel(int node) {
        RelationGraph.Node relation = graph.nodes().get(node);
        int more = relation.clauses().size() - MAX_CLAUSES;
        return Html.of(
                "div class=\"panel\" hidden data-panel=\"" + node + "\"",
                Html.of("h3", relation.name()),
                list("It reads ", neighbours(node, true)),
                list("It is read by ", neighbours(node, false)),
                relation.clauses().isEmpty()
                        ? Html.of("p class=\"dim\"", "No rule has it as its head.")
                        : source.lines(
                                relation.clauses().stream().limit(MAX_CLAUSES).toList()),
                more > 0 ? Html.of("p class=\"dim\"", "and " + more + " more") : Html.NOTHING);
    }

    private Html list(String opening, IntStream nodes) {
        List<Html> buttons = nodes.mapToObj(this::button).toList();
        return buttons.isEmpty() ? Html.NOTHING : Html.of("p", opening, buttons.stream());
    }

    private IntStream neighbours(int node, boolean read) {
        return graph.edges().stream()
                .filter(edge -> (read ? edge.reader() : edge.read()) == node)
                .mapToInt(edge -> read ? edge.read() : edge.reader())
                .distinct();
    }

    private Html button(int node) {
        return Html.of(
                "button data-relation=\"" + node + "\"", graph.nodes().get(node).name());
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for this alone.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
