"""A folder for each lesson, and in it a file for each kind of exercise that the lesson has.

The catalogue finds every exercise and kind of problem in them. Its variable's name, or for `Code`
its solution's, is its name in students' records, so keep that fixed.
"""
