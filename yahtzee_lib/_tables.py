"""The labelled table with which objects display themselves in a notebook."""

from collections.abc import Iterable

from markupsafe import Markup, escape


def html_table(caption: str, head: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table whose first column labels its rows. Everything but Markup is shown as text."""

    def cells(template: str, values: Iterable[object]) -> Markup:
        return Markup().join(Markup(template).format(escape(value)) for value in values)

    body = (
        Markup('<th scope="row">{}</th>{}').format(escape(label), cells("<td>{}</td>", rest))
        for label, *rest in rows
    )
    table = Markup(
        '<div class="yl-table" style="overflow-x:auto" tabindex="0"><table>'
        "<caption>{}</caption><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>"
    ).format(caption, cells('<th scope="col">{}</th>', head), cells("<tr>{}</tr>", body))
    return str(table)
