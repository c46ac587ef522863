"""Pages of the specification's kind, and model-labelled queries on them. Each answer has a data-answer."""


def shop(products, action="Add to Cart", layout="cards"):
    def button(key):
        return f'<button class="btn" data-answer="{key}">{action}</button>'

    if layout == "table":
        rows = "".join(
            f"<tr><td>{name}</td><td>{about}</td><td>${price}</td><td>{button(key)}</td></tr>"
            for key, name, about, price in products
        )
        body = f"<table><tr><th>Product</th><th>About</th><th>Price</th><th></th></tr>{rows}</table>"
    else:
        body = "".join(
            f'<div class="card"><h3>{name}</h3><p>{about}</p><span>${price}</span>{button(key)}</div>'
            for key, name, about, price in products
        )
    return f'<nav><a href="/" data-answer="1">Home</a> <a href="/cart" data-answer="2">Cart (0)</a></nav><main><h1>Our range</h1>{body}</main>'


def form(title, fields, submit, style="label"):
    def field(key, label, kind):
        control = f'<input type="{kind}" data-answer="{key}"'
        if style == "placeholder":
            return f'<p>{control} placeholder="{label}"></p>'
        return (
            f'<p><label for="f{key}">{label}</label>{control} id="f{key}"></p>'
            if style == "label"
            else f"<div><span>{label}</span>{control}></div>"
        )

    return f'<form><h2>{title}</h2>{"".join(field(*each) for each in fields)}<button data-answer="9">{submit}</button></form>'


# The answers are numbers, so that they give the search no words.
PLAIN = [
    (11, "Phone", "Fits your pocket", 499),
    (12, "Laptop", "For work and study", 999),
    (13, "Tablet", "A big touch screen", 349),
]
BRANDS = [
    (11, "iPhone 15", "128 GB, blue", 799),
    (12, "MacBook Air", "13 inch, silver", 1099),
    (13, "iPad mini", "64 GB, grey", 499),
]
DESCRIBED = [
    (11, "Nova X2", "A smartphone with two cameras", 420),
    (12, "Atlas 14", "Light notebook computer", 880),
    (13, "Slate 10", "Tablet with a pen", 310),
    (14, "Echo Pro", "Wireless headphones", 150),
    (15, "Pulse 3", "Fitness watch", 190),
]
SIGN_UP = [
    (21, "Username", "text"),
    (22, "Email", "email"),
    (23, "Password", "password"),
    (24, "Confirm password", "password"),
    (25, "Full name", "text"),
]
SIGN_IN = [(21, "User name", "text"), (22, "E-mail address", "email"), (23, "Password", "password")]
DELIVERY = [
    (21, "First name", "text"),
    (22, "Last name", "text"),
    (23, "Street", "text"),
    (24, "City", "text"),
    (25, "ZIP code", "text"),
    (26, "Telephone", "tel"),
    (27, "Company", "text"),
]

PRODUCTS = [
    (shop(PLAIN), {
        11: ["add phone to cart", "put the phone in my basket", "buy the phone", "add the mobile to the cart", "click Add to Cart for Phone", "add the $499 one to cart"],
        12: ["add laptop to cart", "I want to buy the laptop", "Add to Cart button under Laptop", "add the computer to my cart", "second Add to Cart button"],
        13: ["add tablet to cart", "purchase the tablet", "tablet add to cart", "please add a tablet to the basket", "last Add to Cart"],
    }),
    (shop(BRANDS), {
        11: ["add phone to cart", "add iPhone to cart", "buy the iPhone 15", "add the blue one to the cart", "put the smartphone in the bag"],
        12: ["add laptop to cart", "add the MacBook to my cart", "buy MacBook Air", "add macbook air to basket", "add the silver 13 inch to cart"],
        13: ["add tablet to cart", "add iPad to cart", "order the iPad mini", "third Add to Cart button", "Add to Cart next to iPad mini"],
    }),
    (shop(DESCRIBED, "Buy now", "table"), {
        11: ["buy the phone", "buy Nova X2", "purchase the smartphone", "Buy now in the first row"],
        12: ["buy the laptop", "order Atlas 14", "buy the notebook", "buy the $880 item"],
        13: ["buy the tablet", "click Buy now for Slate 10", "buy the one with a pen"],
        14: ["buy headphones", "purchase the earphones", "buy Echo Pro", "4th Buy now button"],
        15: ["buy the watch", "order the Pulse 3", "buy the fitness tracker"],
    }),
]  # fmt: skip
FIELDS = [
    (form("Create an account", SIGN_UP, "Sign up"), {
        21: ["enter username", "type ada42 into the username field", "fill in the user name", "username box"],
        22: ["enter email", "type my e-mail address", "fill email with ada@example.com", "email input", "enter ada@example.com as email"],
        23: ["enter password", "type the password", "password field", 'set the password to "swordfish"'],
        24: ["confirm password", "retype the password", "enter the password again", "second password field"],
        25: ["enter full name", "type Ada Byron as full name", "fill in my name"],
    }),
    (form("Welcome back", SIGN_IN, "Log in", "placeholder"), {
        21: ["enter username", "type in the login name", "first field", "enter user id"],
        22: ["enter email", "fill the mail field", "provide your email address", "emial field"],
        23: ["enter password", "type hunter2 in password", "fill in the passphrase", "last input"],
    }),
    (form("Delivery", DELIVERY, "Continue", "beside"), {
        21: ["enter first name", "type Ada in the given name field", "forename"],
        22: ["enter last name", "fill in the surname", "set family name to Byron"],
        23: ["enter street", "fill in the address", "type 12 High Road into Street"],
        24: ["enter city", "type Leeds as the town"],
        25: ["enter zip", "fill in the postcode", "postal code field"],
        26: ["enter phone number", "type the mobile number", "telephone box"],
        27: ["enter company", "fill in the organisation"],
    }),
]  # fmt: skip
OTHERS = [
    (shop(PLAIN), {1: ["go to the home page", "click Home"], 2: ["open the cart", "view my basket"]}),
    (form("Create an account", SIGN_UP, "Sign up"), {9: ["click sign up", "register", "submit the form"]}),
    (form("Welcome back", SIGN_IN, "Log in"), {9: ["sign in", "press the login button"]}),
    (form("Delivery", DELIVERY, "Continue"), {9: ["go to the next step", "proceed"]}),
]
