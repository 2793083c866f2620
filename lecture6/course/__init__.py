"""Handing a course out: students' copies, the published site and wheel, and exam papers."""
