project:
  type: book
  output-dir: _book
  execute-dir: project
  resources: [data/*.csv]
  post-render: econbook notebooks

book:
  title: Introductory Econometrics
  subtitle: From probability to simple regression, with Python
  output-file: econbook
  downloads: [pdf]
  favicon: _extensions/econbook/html/favicon.svg
  search: true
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
fig-format: svg
execute:
  warning: false

filters:
  - { at: pre-ast, path: _extensions/econbook/filters/structure.lua }
  - { at: post-quarto, path: _extensions/econbook/filters/finish.lua }

format:
  html:
    theme:
      light:
        - _extensions/econbook/html/theme.scss
        - _extensions/econbook/html/explorables.scss
        - brand
      dark:
        - _extensions/econbook/html/theme.scss
        - _extensions/econbook/html/explorables.scss
        - _extensions/econbook/html/dark.scss
        - brand
    respect-user-color-scheme: true
    syntax-highlighting: a11y
    html-math-method: mathml
    code-copy: true
    code-summary: Show the code
    crossrefs-hover: false
    citations-hover: false
    footnotes-hover: false
    anchor-sections: false
    toc-depth: 2
  typst:
    template: _extensions/econbook/pdf/template.typ
    template-partials:
      - _extensions/econbook/pdf/layout.typ
      - _extensions/econbook/pdf/boxes.typ
      - _extensions/econbook/pdf/index.typ
    font-paths: _extensions/econbook/fonts
    syntax-highlighting: idiomatic
    citeproc: true
