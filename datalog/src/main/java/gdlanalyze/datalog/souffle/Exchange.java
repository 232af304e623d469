package gdlanalyze.datalog.souffle;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.TermOrder;
import gdlanalyze.datalog.store.TermTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One run of a compiled program, as two arrays of integers.
 *
 * <p>The request: the most ticks, in thousands, and milliseconds; the number of functors and the rank of each; the number
 * of terms and for each its functor, arity and arguments; the number of relations and for each its size and tuples.
 *
 * <p>The reply: a status; the ticks used; the length of the list of new terms, and for each its functor and arguments; and
 * for each relation its size and tuples. New terms take the next numbers.
 */
final class Exchange {
    private static final int DONE = 0;
    private static final long WORK_PER_THOUSAND_TICKS = 100_000;
    // A model this large would not fit on the Java side, and an infinite one must not exhaust the machine.
    private static final int MAX_THOUSAND_TICKS = 100_000;

    private final Emitter.Emitted program;
    private final Database database;
    private final TermTable terms;
    // The program's own functors keep the numbers in its source; the others follow.
    private final IntArrayList ourFunctors = new IntArrayList();

    private Exchange(Emitter.Emitted program, Database database) {
        this.program = program;
        this.database = database;
        this.terms = database.terms();
        program.functors().forEach(functor -> ourFunctors.add(terms.functor(functor)));
        IntHashSet own = new IntHashSet(ourFunctors);
        IntStream.range(0, terms.functors())
                .filter(functor -> !own.contains(functor))
                .forEach(ourFunctors::add);
    }

    /** Extends the database by what the program derives from it. */
    static void run(Emitter.Emitted program, Path library, Database database, Budget budget) {
        Exchange exchange = new Exchange(program, database);
        int[] request = exchange.request(budget);
        int[] reply = Bridge.call(library, request);
        budget.spend(reply[1] * WORK_PER_THOUSAND_TICKS + 20L * (request.length + reply.length));
        if (reply[0] != DONE) {
            throw new LimitReached(
                    budget.isExhausted() ? budget.stop() : Stop.size("Soufflé derived too many or too large atoms"));
        }
        exchange.read(reply);
    }

    private int[] request(Budget budget) {
        IntArrayList out = new IntArrayList();
        out.add((int) Math.min(MAX_THOUSAND_TICKS, budget.workLeft() / WORK_PER_THOUSAND_TICKS + 1));
        out.add((int) Math.min(
                Integer.MAX_VALUE,
                budget.timeLeft().map(left -> left.toMillis() + 1).orElse(Long.MAX_VALUE)));
        int[] theirFunctors = new int[ourFunctors.size()];
        int[] ranks = new int[ourFunctors.size()];
        List<Integer> ordered = new ArrayList<>();
        for (int theirs = 0; theirs < ranks.length; theirs++) {
            theirFunctors[ourFunctors.get(theirs)] = theirs;
            ordered.add(theirs);
        }
        ordered.sort(Comparator.comparing(theirs -> terms.signature(ourFunctors.get(theirs)), TermOrder::compare));
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[ordered.get(rank)] = rank;
        }
        out.add(ranks.length);
        out.add(ranks);
        out.add(terms.size());
        for (int term = 0; term < terms.size(); term++) {
            out.add(theirFunctors[terms.functorOf(term)], terms.arityOf(term));
            for (int i = 0; i < terms.arityOf(term); i++) {
                out.add(terms.arg(term, i));
            }
        }
        out.add(program.relations().size());
        for (Signature signature : program.relations()) {
            Relation relation = database.relation(signature);
            out.add(relation.size());
            for (int row = 0; row < relation.size(); row++) {
                out.add(relation.tuple(row));
            }
        }
        return out.toArray();
    }

    private void read(int[] reply) {
        int at = 3;
        while (at < 3 + reply[2]) {
            int functor = ourFunctors.get(reply[at++]);
            int arity = terms.signature(functor).arity();
            terms.intern(functor, Arrays.copyOfRange(reply, at, at + arity));
            at += arity;
        }
        for (Signature signature : program.relations()) {
            Relation relation = database.relation(signature);
            for (int count = reply[at++]; count > 0; count--, at += signature.arity()) {
                relation.add(Arrays.copyOfRange(reply, at, at + signature.arity()));
            }
        }
    }
}
