# Headings, and the small words of the page.
page:
  language: en
  logo: Logo
  table: Table
  figure: Figure
  numbered: "{{ name }} {{ number }}."
  notes: These are the analyst’s own words. The rest of the report was written from the results.

heading:
  cautions: Cautions
  contents: Contents
  changes: What changed
  data: Who is in the data
  results: Results
  profiles: Chances for chosen examples
  inverse: Working back from a chance to {{ name }}
  calculator: Try your own values
  checks: How far to trust it
  prediction: How well it predicts
  notes: The analyst’s notes
  teaching: How to read odds
  appendix: Technical appendix
  methods: Methods
  estimates: The equation, its estimates and tests
  provenance: The spec, and where this report came from

calculator:
  opening: >-
    Choose a value for each variable to see the model’s estimate for {{ subject }} like that. Each
    choice lies within the data, though a combination of them may be rare or absent there.
  line: "Chance of {{ outcome }}: {{ chance }} in {{ out_of }} ({{ level }} interval {{ low }} to {{ high }})"
  bare: "Chance of {{ outcome }}: {{ chance }} in {{ out_of }} (no interval)"
  undetermined: The data cannot determine the chance for this combination.
  impossible: The model does not hold for this combination, as it gives a chance below 0.

provenance:
  source: Data
  group: Group
  params: Parameters
  author: Author
  date: Date
  templates: House templates
  software: Software
  each_param: "{{ params.items()|map('join', ' = ')|join(', ') }}"
  each_package: "{{ versions.items()|map('join', ' ')|join(', ') }}"

# In a table's cell.
cell:
  under: <{{ limit }}
  over: ">{{ limit }}"
  percent: "{{ value }}%"
  against: "{{ pair[0] }} against {{ pair[1] }}"
  holds: "yes"
  fails: "no"
