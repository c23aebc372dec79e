# How the source was read, where that was not plain.
reading:
  title-rows: The {{ "row" if rows == 1 else rows|whole ~ " rows" }} above the header {{ "was" if rows == 1 else "were" }} skipped.
  heading-rows: >-
    The {{ "row" if rows == 1 else rows|whole ~ " rows" }} between the header and the data
    {{ "was" if rows == 1 else "were" }} skipped.
  later-rows: >-
    The file has {{ "one more row" if rows == 1 else rows|whole ~ " more rows" }} below the last that the
    spec asks for.
  hours: In {{ columns }}, times were read as hours, so that 14:30 is 14.5.
  footer-rows: >-
    The {{ "row" if rows == 1 else rows|whole ~ " rows" }} of notes or totals below the table
    {{ "was" if rows == 1 else "were" }} skipped.
  short-rows: >-
    {{ "One row" if rows == 1 else rows|whole ~ " rows" }} ended before the last column, and the absent
    cells count as missing.
  decimal-comma: In {{ columns }}, a comma was read as the decimal mark.
  thousands-marks: In {{ columns }}, the marks between groups of three digits were read as thousands separators.
  day-first: In {{ columns }}, dates were read with the day before the month.
  month-first: In {{ columns }}, dates were read with the month before the day.
  missing-marks: >-
    In {{ column }}, {% if cells is none %}any cells marked by {{ marks }} counted as missing.
    {%- else %}{{ "one cell" if cells == 1 else cells|whole ~ " cells" }} counted as missing,
    marked by {{ marks }}.{% endif %}
  merged-levels: In {{ column }}, the values {{ levels }} were merged as “{{ level }}”.
  sheet: The data come from the sheet “{{ name }}”.
  merged-cells: >-
    {{ "One cell" if cells == 1 else cells|whole ~ " cells" }} took the value of a merged spreadsheet
    cell.
  files: The data were joined from {{ files|whole }} files.
