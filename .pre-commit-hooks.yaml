- id: gdl-analyze
  name: gdl-analyze
  description: Checks the text of games written in GDL. Needs a JDK and Maven.
  entry: gdl-analyze lint --fast
  language: script
  files: \.(kif|gdl|hrf|spec)$
  require_serial: true
