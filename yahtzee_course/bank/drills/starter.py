"""Drills of your own. Change these, and add more to the list.

Try them with: yahtzee-course quiz THIS_FOLDER --format paper --seed trial --out trial
"""

from sympy import Rational as R

from yahtzee_lib.course import Drill

DRILLS = [
    Drill(
        "faulty_fuses",
        points=2,
        choices={"box": range(10, 31), "faulty": range(2, 9)},
        only=lambda my: 2 * my.faulty < my.box,
        working=lambda my: {"good": my.box - my.faulty},
        text="""
            A box has {{ box }} fuses, of which {{ faulty }} are faulty.
            You take two at random. What is the chance that both work?""",
        answer=lambda my: R(my.good, my.box) * R(my.good - 1, my.box - 1),
        mistakes=lambda my: {
            "The first fuse does not go back.": R(my.good, my.box) ** 2,
            "The second must work too.": R(my.good, my.box),
        },
        solution=r"""
            The first works with chance ${{ good }}/{{ box }}$. If it does,
            {{ good - 1 }} of the other {{ box - 1 }} work. So the chance is
            $$\frac{{{ good }}}{{{ box }}} \cdot
            \frac{{{ good - 1 }}}{{{ box - 1 }}} {{ = answer:.3f }}.$$""",
    ),
]
