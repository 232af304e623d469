package gdlanalyze.reports.json;

import gdlanalyze.analyses.play.match.Standings;
import gdlanalyze.datalog.lang.Struct;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Writes the matches, and what they add up to. */
record MatchJson(Json json, List<Struct> roles, Standings standings) {
    void write() throws IOException {
        json.objects("matches", standings.matches(), match -> {
            json.byRole("players", roles, match.seats(), this::numberOrNull);
            json.name("ending", match.ending());
            json.byRole("scores", roles, match.scores(), this::numberOrNull);
            json.byRole("illegal", roles, match.illegal(), count -> json.out.writeNumber(count));
            json.byRole("late", roles, match.late(), count -> json.out.writeNumber(count));
            json.play(match.play());
        });
        json.out.writeObjectFieldStart("standings");
        json.objects("players", numbers(standings.entrants().size()), entrant -> {
            json.out.writeStringField("name", standings.entrants().get(entrant));
            json.object("score", standings.ofEntrant(entrant), this::mean);
            json.out.writeNumberField("illegal", standings.illegal(entrant));
            json.out.writeNumberField("late", standings.late(entrant));
        });
        json.objects("roles", numbers(roles.size()), role -> {
            json.out.writeStringField("name", roles.get(role).toString());
            json.object("score", standings.ofRole(role), this::mean);
        });
        json.object("draws", standings.draws(), this::mean);
        json.object("length", Optional.of(standings.lengths()).filter(lengths -> lengths.getCount() > 0), lengths -> {
            json.out.writeNumberField("min", lengths.getMin());
            rounded("mean", lengths.getAverage());
            json.out.writeNumberField("max", lengths.getMax());
        });
        json.out.writeNumberField("differentPlays", standings.differentPlays());
        json.out.writeEndObject();
    }

    private void mean(Standings.Mean mean) throws IOException {
        rounded("mean", mean.value());
        rounded("low", mean.low());
        rounded("high", mean.high());
        json.out.writeNumberField("matches", mean.count());
    }

    private void rounded(String field, double value) throws IOException {
        json.out.writeFieldName(field);
        json.rounded(OptionalDouble.of(value));
    }

    private void numberOrNull(OptionalInt value) throws IOException {
        if (value.isPresent()) {
            json.out.writeNumber(value.getAsInt());
        } else {
            json.out.writeNull();
        }
    }

    private static List<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
