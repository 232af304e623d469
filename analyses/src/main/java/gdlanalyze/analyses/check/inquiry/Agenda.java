package gdlanalyze.analyses.check.inquiry;

import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Collects the questions of several analyses, so that play and the solver are set up once for all of them. */
public final class Agenda {
    private final Inquiry inquiry;
    private final List<Obligation.Never> questions = new ArrayList<>();
    private List<Answer> answers = List.of();

    public Agenda(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** The answer can be read once {@link #settle} has run. */
    public Supplier<Answer> ask(Obligation.Never question) {
        int position = questions.size();
        questions.add(question);
        return () -> answers.get(position);
    }

    public void settle(Budget budget) {
        answers = inquiry.decide(questions, budget);
    }
}
