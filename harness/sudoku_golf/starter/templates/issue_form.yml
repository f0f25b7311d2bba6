name: Enter the contest
description: Paste a ticket. It is judged and entered, and you get an answer here.
title: An entry
body:
  - type: textarea
    id: ticket
    attributes:
      label: Your sudoku-golf ticket
      description: >-
        It comes from the contest's site, or from `sudoku-golf submit FILE --ticket`. Do not paste
        your source: this issue is public. Editing it later changes nothing.
      render: text
    validations:
      required: true
