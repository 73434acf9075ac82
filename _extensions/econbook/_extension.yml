title: econbook
version: 0.2.0
# The build leans on how this series of Quarto works inside.
quarto-required: "~1.9.38"
contributes:
  engines:
    - path: engine.js
  # What `type: econbook` stands for. A book's `_quarto.yml` may set any of it again.
  project:
    project:
      type: book
      execute-dir: project
      post-render: econbook finish
    book:
      favicon: html/favicon.svg
      search: false
    # Quarto neither shows nor indexes its search, for the book has its own.
    search: false

    econbook:
      # Quarto's callouts, as a kind of box and the label that it carries.
      callouts:
        callout-note: { box: note, label: Note }
        callout-tip: { box: note, label: Tip }
        callout-important: { box: keyidea, label: Important }
        callout-caution: { box: warningbox, label: Caution }
        callout-warning: { box: warningbox, label: Warning }

    fig-format: svg
    execute:
      warning: false

    filters:
      - { at: pre-ast, path: filters/structure.lua }
      - { at: post-quarto, path: filters/finish.lua }
      - { at: post-finalize, path: filters/formulas.lua }

    format:
      html:
        theme:
          light:
            - html/theme.scss
            - html/maths.scss
            - html/reading.scss
            - html/print.scss
            - html/explorables.scss
            - html/progress.scss
            - brand
          dark:
            - html/theme.scss
            - html/maths.scss
            - html/reading.scss
            - html/print.scss
            - html/explorables.scss
            - html/progress.scss
            - html/dark.scss
            - brand
        respect-user-color-scheme: true
        syntax-highlighting: a11y
        # Leaves the TeX in the page, for the build to set with KaTeX.
        html-math-method: gladtex
        code-copy: true
        code-summary: Show the code
        crossrefs-hover: false
        citations-hover: false
        footnotes-hover: false
        anchor-sections: false
      typst:
        template: pdf/template.typ
        template-partials:
          - pdf/layout.typ
          - pdf/boxes.typ
          - pdf/index.typ
        font-paths: fonts
        syntax-highlighting: idiomatic
        citeproc: true
