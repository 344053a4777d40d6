"""What helps with a task, under any ruleset."""

from rushlight.engine.grants import Steps
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure


def help_with(at: Situation, figure: Figure, name: str) -> Steps:
    task = at.content.tasks[name]
    steps = (at.granted(figure, task.like) if task.like else ()) + at.granted(figure, "checks")
    for aid in task.aids:
        if aid in figure.pack:
            return (*steps, (at.item(aid).name, 1))
    return steps
