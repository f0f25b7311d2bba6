"""Text handling, which knows no form.

decoding  turns bytes into text
source    cuts text into numbered lines of plain characters
fields    cuts a line into fields, and says which of them are cells
syntax    cuts source code or JSON into tokens
titles    tells words about a puzzle from a damaged puzzle
names     ranks the names of columns and keys
"""
