"""A folder for each lesson, and in it a file for each kind of exercise that the lesson has.

predictions.py, calculations.py, orderings.py and functions.py each end with a list, `EXERCISES`,
and problems.py with `PROBLEMS`. The catalogue finds those lists, so nothing else names a file.
"""
