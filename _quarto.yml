project:
  type: econbook
  output-dir: _book
  resources: [/data/*.csv]

book:
  title: Introductory Econometrics
  subtitle: From probability to simple regression, with Python
  output-file: econbook
  downloads: [pdf]
  page-navigation: true
  chapters:
    - index.qmd
    - part: Foundations
      chapters:
        - chapters/01-introduction.qmd
        - chapters/02-random-variables.qmd
        - chapters/03-expectation.qmd
        - chapters/04-normal-sampling.qmd
    - part: Estimation
      chapters:
        - chapters/05-simple-regression.qmd
        - chapters/06-ols-estimation.qmd
        - chapters/07-ols-properties.qmd
        - chapters/08-variance-prediction.qmd
    - part: Inference and Modelling
      chapters:
        - chapters/09-confidence-intervals.qmd
        - chapters/10-hypothesis-testing.qmd
        - chapters/11-prediction-fit.qmd
        - chapters/12-functional-form.qmd
  appendices:
    - chapters/python-for-r-and-stata.qmd
    - chapters/data-sets.qmd
    - chapters/notation.qmd
    - chapters/references.qmd
    - chapters/glossary.qmd

econbook:
  # Seconds that one cell may run.
  cell-timeout: 120
  # Each kind of box, and the label that it carries.
  boxes:
    keyidea: Key idea
    property: Property
    definition: Definition
    example: Example
    warningbox: Warning

bibliography: references.bib
lang: en
crossref:
  appendix-delim: ":"

# The extension sets the rest. Quarto is slower unless both formats are named here.
format:
  html:
    toc-depth: 2
  typst: {}
