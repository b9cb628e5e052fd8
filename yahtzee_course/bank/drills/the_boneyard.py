from math import comb, perm

from sympy import Rational as R

from yahtzee_lib.course import Drill

TITLE = "The boneyard"
DRILLS = [
    Drill(
        "vials_sent_away",
        1,
        choices={"vials": (20, 24, 30), "bad": (3, 4, 5), "sent": (6, 8), "tested": (2, 3, 4)},
        text="""
            Exactly {{ bad }} of a batch of {{ vials }} vials are contaminated. First {{ sent }}
            vials, picked at random, are sent away untested. You then test the others one at a
            time, in a random order, with a test that is never wrong. The first {{ tested }} are
            clean. What is the chance that the next is contaminated?""",
        answer=lambda my: R(my.bad, my.vials - my.tested),
        mistakes=lambda my: {
            "Some contaminated vials may have been sent away, so count every untested vial.": R(
                my.bad, my.vials - my.tested - my.sent
            ),
            "The clean tests are news: those vials have left the pool.": R(my.bad, my.vials),
            "Leave out the vials that you have tested, and not those that were sent away.": R(
                my.bad, my.vials - my.sent
            ),
        },
        solution=r"""
            Imagine all the vials in one shuffled row, with those sent away at the far end. You
            have seen {{ tested }}, so {{ vials - tested }} are unseen, and all {{ bad }}
            contaminated vials are among them. Every unseen place in the row is as likely as any
            other to hold one, so the chance for the next is ${{ answer }}$, or {{ answer:.4f }} to
            four decimal places.
            """,
    ),
    Drill(
        "wrong_blood_type",
        1,
        choices={"donors": range(20, 61, 5), "matches": range(2, 7)},
        only=lambda my: (my.donors, my.matches) != (35, 5),
        text="""
            Exactly {{ matches }} of {{ donors }} donors have the blood type that a patient needs.
            A laboratory tests the donors in a random order, never testing anyone twice, and stops
            at the first who has it. What is the mean number of donors tested who have the *wrong*
            type?""",
        answer=lambda my: R(my.donors - my.matches, my.matches + 1),
        mistakes=lambda my: {
            "You have also counted the donor whose blood is the right type.": R(
                my.donors + 1, my.matches + 1
            ),
            "Your mean would be right if a donor could be tested again, but the pool shrinks.": R(
                my.donors - my.matches, my.matches
            ),
        },
        solution=r"""
            Put all the donors in a row, in the order of testing. The {{ matches }} who match cut
            the other {{ donors - matches }} into {{ matches + 1 }} gaps, and each of those others
            is equally likely to be in any gap. Only the first gap is tested, so by linearity the
            mean is $\frac{{{ donors - matches }}}{{{ matches + 1 }}}$, or {{ answer:.2f }} to two
            decimal places.
            """,
    ),
    Drill(
        "first_failing_test",
        2,
        choices={"tests": range(10, 21, 2), "failing": range(2, 6), "place": (3, 4)},
        working=lambda my: {
            "misses": R(perm(my.tests - my.failing, my.place - 1), perm(my.tests, my.place - 1)),
            "hit": R(my.failing, my.tests - my.place + 1),
            "p": R(my.failing, my.tests),
            "nth": {3: "third", 4: "fourth"}[my.place],
            "factors": r" \cdot ".join(
                rf"\frac{{{my.tests - my.failing - run}}}{{{my.tests - run}}}"
                for run in range(my.place - 1)
            ),
        },
        text="""
            A program has {{ tests }} tests. A bug makes exactly {{ failing }} of them fail, and the
            rest pass. The tests are run once each, with all orders equally likely. What is the
            chance that the {{ nth }} test to be run is the first to fail?""",
        answer=lambda my: my.misses * my.hit,
        mistakes=lambda my: {
            "No test is run twice, so the chances change after every pass.": (
                (1 - my.p) ** (my.place - 1) * my.p
            ),
            "You took the earlier passes as given, but their chance must be included.": my.hit,
            "This is the chance that the test fails, whether or not an earlier one did.": my.p,
        },
        solution=r"""
            The first {{ place - 1 }} tests must pass, and each pass leaves one passing test fewer
            in a pool that is one smaller. Then one of the {{ failing }} failing tests must come
            next, out of the {{ tests - place + 1 }} that are left. By the multiplication rule, the
            chance is
            $${{ factors }} \cdot \frac{{{ failing }}}{{{ tests - place + 1 }}}
            {{ = answer:.4f }}.$$
            """,
    ),
    Drill(
        "nothing_left_to_draw",
        2,
        choices={"pile": range(3, 9), "held": range(4, 8), "fits": (2, 3)},
        only=lambda my: my.pile > my.fits,
        working=lambda my: {"unseen": my.pile + my.held},
        text="""
            Late in a game of dominoes, your opponent holds {{ held }} tiles and {{ pile }} lie face
            down in the boneyard. Exactly {{ fits }} of these {{ unseen }} tiles fit, and all
            arrangements of the {{ unseen }} are equally likely. You draw from the boneyard,
            keeping each tile, until one fits or none is left. What is the chance that you find no
            tile that fits?""",
        answer=lambda my: R(comb(my.held, my.fits), comb(my.unseen, my.fits)),
        mistakes=lambda my: {
            "The misses do not go back, so each draw is more hopeful than the last.": (
                R(my.unseen - my.fits, my.unseen) ** my.pile
            ),
            "The fitting tiles are not placed independently: each one uses up a place.": (
                R(my.held, my.unseen) ** my.fits
            ),
            "You have the chance that the boneyard does hold a tile that fits.": (
                1 - R(comb(my.held, my.fits), comb(my.unseen, my.fits))
            ),
        },
        solution=r"""
            Lay the {{ unseen }} unseen tiles in a row, with your opponent's hand at the end. Every
            choice of {{ fits }} places for the fitting tiles is equally likely, and you find none
            just when they all lie in the last {{ held }}. The chance is
            $$\frac{\binom{{{ held }}}{{{ fits }}}}{\binom{{{ unseen }}}{{{ fits }}}}
            = \frac{{{ sp.binomial(held, fits) }}}{{{ sp.binomial(unseen, fits) }}}
            {{ = answer:.4f }}.$$
            """,
    ),
    Drill(
        "pips_picked_up",
        3,
        choices={"top": range(5, 10), "wanted": range(1, 10)},
        only=lambda my: my.wanted <= my.top,
        working=lambda my: {
            "tiles": (tiles := comb(my.top + 2, 2)),
            "k": (k := my.top + 1),
            "fit": (fit := k * my.wanted + comb(k, 2)),
            "misfit": tiles * my.top - fit,
        },
        text="""
            A set of {{ tiles }} dominoes has one tile for each pair of numbers from 0 to {{ top }},
            doubles included. The {{ k }} tiles that carry the number {{ wanted }} have {{ fit }}
            pips in all, and the other tiles have {{ misfit }}. You shuffle the whole set and draw
            without replacement until a tile carries the number {{ wanted }}. What is the mean total
            of the pips that you draw, including those on the last tile?""",
        answer=lambda my: R(my.misfit, my.k + 1) + R(my.fit, my.k),
        mistakes=lambda my: {
            "The pips on the tile that ends the wait count too.": R(my.misfit, my.k + 1),
            "A tile without the number is less likely to be drawn than a tile that carries it.": R(
                my.misfit + my.fit, my.k
            ),
            "Exactly one tile with the number is drawn, so their chances must add up to 1.": R(
                my.misfit + my.fit, my.k + 1
            ),
        },
        solution=r"""
            Give each tile an indicator of being drawn, and weight it by the tile's pips. A tile
            without the number is drawn if it comes before all {{ k }} that carry it, which has
            chance $\frac{1}{{{ k + 1 }}}$. A tile with the number is drawn if it is the first of
            the {{ k }}, which has chance $\frac{1}{{{ k }}}$. By linearity the mean is
            $$\frac{{{ misfit }}}{{{ k + 1 }}} + \frac{{{ fit }}}{{{ k }}},$$
            which is {{ answer:.2f }} pips to two decimal places.
            """,
    ),
    Drill(
        "calls_before_closing",
        3,
        choices={"shops": range(24, 41, 4), "stocked": (2, 3), "limit": range(8, 13)},
        working=lambda my: {
            "endless": R(my.shops + 1, my.stocked + 1),
            "none": R(comb(my.shops - my.limit, my.stocked), comb(my.shops, my.stocked)),
            "further": R(my.shops - my.limit + 1, my.stocked + 1),
        },
        text="""
            Exactly {{ stocked }} of a city's {{ shops }} pharmacies stock a rare medicine. A nurse
            rings them in a random order, never ringing one twice, and stops on finding one that
            stocks it, or after {{ limit }} calls, whichever comes first. What is the mean number
            of calls, counting the last?""",
        answer=lambda my: my.endless - my.none * my.further,
        mistakes=lambda my: {
            "Your mean lets the nurse ring on beyond the limit.": my.endless,
            "A search that finds nothing still uses every call that is allowed.": (
                my.endless - my.none * (my.further + my.limit)
            ),
        },
        solution=r"""
            With no limit the mean would be $\frac{{{ shops + 1 }}}{{{ stocked + 1 }}}$, so take
            away the calls that the limit saves. The first {{ limit }} calls all fail with chance
            $\binom{{{ shops - limit }}}{{{ stocked }}} / \binom{{{ shops }}}{{{ stocked }}}
            = {{ none }}$. In that case {{ shops - limit }} pharmacies are left, and going on would
            take $\frac{{{ shops - limit + 1 }}}{{{ stocked + 1 }}}$ more calls on average. So the
            mean is
            $$\frac{{{ shops + 1 }}}{{{ stocked + 1 }}} - {{ none }} \cdot
            \frac{{{ shops - limit + 1 }}}{{{ stocked + 1 }}} \approx {{ answer:.2f }}.$$
            """,
    ),
]
