format: jb-book
root: chapters/intro
parts:
  - caption: Waiting
    numbered: 1
    chapters:
      - file: chapters/waiting-for-a-six
      - file: chapters/counting-rolls
      - file: chapters/the-chase
      - file: chapters/the-matrix-view
  - caption: Drawing
    numbered: 1
    chapters:
      - file: chapters/the-boneyard
      - file: chapters/at-the-table
  - caption: Deciding
    numbered: 1
    chapters:
      - file: chapters/the-462-keeps
      - file: chapters/one-perfect-turn
      - file: chapters/the-whole-game
      - file: chapters/perfect-play
  - caption: Appendices
    chapters:
      - file: chapters/glossary
      - file: chapters/library
      - file: chapters/teaching
      - file: chapters/own-sets
      - file: chapters/references
      - file: chapters/book-index
