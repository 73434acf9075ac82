# Colours and fonts for the site, the PDF and the figures.
color:
  palette:
    blue: "#2774AE"
    darkblue: "#003B5C"
    gold: "#FFD100" # never as text on white
    lightblue: "#8BB8E8"
    red: "#C8102E"
  primary: blue

typography:
  # The files are in _extensions/econbook/fonts.
  fonts:
    - { family: STIX Two Text, source: system }
    - { family: Source Sans 3, source: system }
    - { family: Source Code Pro, source: system }
  base:
    family: STIX Two Text
  headings:
    family: Source Sans 3
    weight: 600
  monospace:
    family: Source Code Pro
