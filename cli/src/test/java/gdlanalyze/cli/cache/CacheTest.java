package gdlanalyze.cli.cache;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
    @TempDir
    Path folder;

    private int runs;

    private GameReport findings(String context, String source) {
        return new Cache(folder, context).findings("a.kif", source, Optional.empty(), () -> {
            runs++;
            try (Workers workers = new Workers(1)) {
                return new Analysis("a.kif", source, Settings.defaults(), workers, stage -> {})
                        .report(Set.of(Section.FINDINGS));
            }
        });
    }

    @Test
    void onlyTheSameTextWithTheSameOptionsIsAHit() {
        String source = Samples.read("endless.kif") + "(Role mouse)";
        assertThat(findings("one", source)).isEqualTo(findings("one", source));
        assertThat(runs).isEqualTo(1);
        findings("two", source);
        findings("one", source + " ");
        assertThat(runs).isEqualTo(3);
    }

    @Test
    void aDamagedEntryIsAMiss() throws IOException {
        GameReport first = findings("one", Samples.read("goals.kif"));
        Path entry = Sources.list(folder).get(0);
        Files.write(entry, Arrays.copyOf(Files.readAllBytes(entry), 60));
        assertThat(findings("one", Samples.read("goals.kif"))).isEqualTo(first);
        assertThat(runs).isEqualTo(2);
    }
}
