title: econbook
version: 0.1.0
quarto-required: ">=1.9.0"
contributes:
  engines:
    - path: engine.js
