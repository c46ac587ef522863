"""A long table of orders, before and after a redesign, for timing."""

ELEMENTS_PER_ROW = 9


def orders(rows: int, redesigned: bool = False) -> str:
    """The redesign reverses the rows, and turns each Edit button into a reworded link."""
    edit = '<button class="edit">Edit</button>'
    if redesigned:
        edit = '<a role="button" class="x7" href="#">Edit order</a>'
    lines = [
        f'<tr><td><input type="checkbox" aria-label="Select"></td><td><a href="/orders/{n}">Order {n:05}</a>'
        f"</td><td>Customer {n * 6007 % 99_991}</td><td>{edit}<button>Delete</button></td></tr>"
        for n in range(rows)
    ]
    body = "".join(reversed(lines) if redesigned else lines)
    return f"<aside></aside><main><h1>Orders</h1><table><tbody>{body}</tbody></table></main>"
