package gdlanalyze.analyses.session;

/** The name and the text of a spec. */
public record SpecFile(String path, String source) {}
