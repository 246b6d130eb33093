"""Spreadsheets. A file takes this way from bytes to plays, and `reading` leads it along:

1. `book` opens it as grids of text, with `workbook` for xlsx, xls and ods.
2. `options`, `memory` or a recipe file give what the user has said about it.
3. `guesser` proposes the rest of a `recipe`.
4. `interpreter` runs the recipe, and knows nothing of how it came about.
5. `checks` look the plays over. With any `doubts` left, `asking` refuses the file.
6. `results` hands the plays to the importer, and `account` says what was understood.

Our own CSV is apart from all this: `writing` writes it, and `exported` reads it cell for cell.
"""
