index.row: "{{ name }} (n = {{ n }})"
index.headline: >-
  {% set failed = groups|selectattr("error")|list|length %}{% if failed %}Of the {{ groups|length|whole }} groups by {{ by }}, {{ (groups|length - failed)|whole }} got a new report and {{ failed|whole }} did not.
  {%- else %}There is a report for each value of {{ by }}: {{ groups|length|whole }} in all.{% endif %}
