package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonGenerator;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.infer.structure.Heuristic;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.infer.structure.Symmetries;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes the sorts and the structure of a game. Arguments are counted from 1. */
final class StructureJson {
    private final Json json;
    private final JsonGenerator out;
    private final List<Struct> roles;

    StructureJson(Json json, List<Struct> roles) {
        this.json = json;
        this.out = json.out;
        this.roles = roles;
    }

    void sorts(Sorts sorts) throws IOException {
        json.objects("sorts", sorts.sorts(), sort -> {
            out.writeStringField("name", sort.name());
            out.writeStringField("domain", sort.domain());
            json.terms("values", sort.values().stream().map(Sorts::show).toList());
            out.writeBooleanField("unbounded", sort.unbounded());
            json.optional(
                    "orderedBy", sort.orderedBy().map(order -> order.relation().name()));
        });
        json.objects("signatures", sorts.profiles(), profile -> {
            json.name("kind", profile.kind());
            out.writeStringField("name", profile.name().name());
            out.writeStringField("text", profile.toString());
            json.objects("arguments", profile.arguments(), argument -> {
                out.writeStringField("sort", argument.sort().name());
                json.terms("values", argument.values().stream().map(Sorts::show).toList());
            });
        });
    }

    void write(Structure structure) throws IOException {
        json.completeness(structure.dynamics().failure());
        out.writeBooleanField("singlePlayer", structure.singlePlayer());
        out.writeBooleanField("hiddenInformation", structure.hiddenInformation());
        out.writeBooleanField("chance", structure.chance());
        json.object("fragment", Optional.of(structure.fragment()), fragment -> {
            out.writeStringField("name", fragment.name());
            out.writeBooleanField("propositional", fragment.propositional());
            out.writeBooleanField("monotone", fragment.monotone());
            out.writeBooleanField("bounded", fragment.bounded());
            out.writeStringField("reachability", fragment.reachability());
        });
        json.objects("orders", structure.orders(), order -> {
            out.writeStringField("relation", order.relation().name());
            json.name("kind", order.kind());
            out.writeBooleanField("total", order.total());
            out.writeNumberField("size", order.size());
            json.terms("chain", order.chain());
            json.evidence(Evidence.proved());
        });
        if (structure.dynamics() instanceof Attempt.Done<Structure.Dynamics> done) {
            layout(done.value().layout());
            dynamics(done.value());
        }
    }

    private void layout(Layout layout) throws IOException {
        json.objects("boards", layout.boards(), board -> {
            mutex(board.mutex());
            json.objects("coordinates", board.axes(), axis -> {
                out.writeNumberField("argument", axis.argument() + 1);
                json.terms("values", axis.values());
                json.optional("adjacency", axis.adjacency().map(Signature::name));
            });
            json.numbers(
                    "dimensions",
                    board.axes().stream().mapToInt(axis -> axis.values().size()).toArray());
            json.terms("contents", board.contents());
            json.optional("empty", board.empty());
            json.terms(
                    "neighbours",
                    board.neighbours().stream().map(Signature::name).toList());
        });
        json.objects(
                "singletons",
                layout.mutexes().stream().filter(Layout.Mutex::isSingleton).toList(),
                this::mutex);
        json.objects("amounts", layout.amounts(), amount -> {
            mutex(amount.mutex());
            json.terms("values", amount.order().chain());
            out.writeStringField("orderedBy", amount.order().relation().name());
        });
        json.objects("mutexes", layout.mutexes(), this::mutex);
    }

    private void mutex(Layout.Mutex mutex) throws IOException {
        Family family = mutex.family();
        out.writeStringField("fluent", family.name().name());
        out.writeNumberField("arity", family.name().arity());
        json.numbers(
                "content",
                IntStream.range(0, family.name().arity())
                        .filter(family::isFree)
                        .map(i -> i + 1)
                        .toArray());
        out.writeNumberField("places", family.places().size());
        out.writeBooleanField("exactlyOne", mutex.full());
        json.evidence(mutex.evidence());
    }

    private void dynamics(Structure.Dynamics found) throws IOException {
        json.object("alternating", Optional.of(found.alternating()), this::trait);
        json.object("constantSum", Optional.of(found.constantSum()), trait -> {
            trait(trait);
            json.number("sum", found.sum());
        });
        json.objects("stepCounters", found.stepCounters(), counter -> {
            json.terms("fluents", counter.values());
            json.evidence(counter.evidence());
        });
        json.object("turns", found.turns(), turns -> {
            json.objects(
                    "markers",
                    IntStream.range(0, turns.markers().size()).boxed().toList(),
                    i -> {
                        out.writeStringField("fluent", turns.markers().get(i).toString());
                        json.optional(
                                "role",
                                turns.movers().get(i).stream()
                                        .mapToObj(roles::get)
                                        .findFirst());
                    });
            out.writeBooleanField("fixedOrder", turns.fixed());
            json.evidence(turns.evidence());
        });
        json.objects("latches", found.latches(), latch -> {
            json.terms("fluents", latch.fluents());
            out.writeBooleanField("value", latch.value());
            json.evidence(latch.evidence());
        });
        json.objects("goalLatches", found.goalLatches(), latch -> {
            out.writeStringField("fluent", latch.fluent().toString());
            out.writeBooleanField("value", latch.value());
            out.writeStringField("role", roles.get(latch.role()).toString());
            json.numbers("bounds", latch.least(), latch.most());
            json.evidence(latch.evidence());
        });
        json.object("symmetries", Optional.of(found.symmetries()), symmetries -> {
            out.writeNumberField("order", symmetries.order());
            json.objects("generators", symmetries.generators(), this::symmetry);
        });
        json.objects("heuristics", found.heuristics(), heuristic -> {
            out.writeStringField("role", roles.get(heuristic.role()).toString());
            json.objects("nodes", heuristic.nodes(), this::node);
        });
    }

    private void trait(Structure.Trait trait) throws IOException {
        out.writeBooleanField("holds", trait.holds());
        json.evidence(trait.evidence());
    }

    private void symmetry(Symmetries.Symmetry symmetry) throws IOException {
        out.writeStringField("description", symmetry.description());
        json.terms("roles", Arrays.stream(symmetry.roles()).mapToObj(roles::get).toList());
        json.object("fluents", Optional.of(symmetry.fluents()), this::images);
        json.object("moves", Optional.of(symmetry.moves()), this::images);
        json.evidence(symmetry.evidence());
    }

    private void images(Map<Struct, Struct> images) throws IOException {
        for (Map.Entry<Struct, Struct> entry : images.entrySet()) {
            out.writeStringField(entry.getKey().toString(), entry.getValue().toString());
        }
    }

    private void node(Heuristic.Node node) throws IOException {
        if (node instanceof Heuristic.Combination combination) {
            json.numbers(combination.sum() ? "sum" : "min", combination.operands());
        } else if (node instanceof Heuristic.Lookup lookup) {
            json.terms("fluents", lookup.terms());
            json.numbers("costs", lookup.costs());
            out.writeNumberField("otherwise", lookup.otherwise());
        }
    }
}
