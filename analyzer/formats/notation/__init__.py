"""The text notation, which people type and every other format is checked through.

Start at `text.py`. `vocabulary.py` has the words, the `*_syntax` modules the grammar, and
`text_writer.py` the way back.
"""
