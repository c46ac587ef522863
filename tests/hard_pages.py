"""Markup on which locators tend to go wrong. Every element with `data-x` is tried."""

ICON_FONT = "<style>.fa::before{content:'\\f0c7'} .req::after{content:' (required)'}</style>"

PAGES = {
    "form": """<form name=signup><fieldset><legend>Home</legend>
        <label for=a>City *</label><input data-x id=a name=city placeholder="Your city">
        <label>Country <select data-x name=country><option>Peru<option>Chile</select></label>
        <label><input data-x type=radio name=ship value=fast> Fast</label>
        <label><input data-x type=radio name=ship value=slow> Slow</label></fieldset>
        <fieldset><legend>Work</legend><label for=b>City *</label><input data-x id=b name=city2>
        <label>Notes <textarea data-x>draft</textarea></label></fieldset>
        <span id=l>Code</span><input data-x aria-labelledby=l><input data-x type=submit value="Sign up">
        <input data-x type=file><input data-x type=password title=Secret></form>""",
    "table": """<table><thead><tr><th data-x>Invoice<th>Total<th></thead><tbody>
        <tr><td>INV-1<td data-x>10<td><button data-x>Delete</button>
        <tr><td>INV-10<td data-x>10<td><button data-x>Delete</button><a data-x href=/i/10>View</a></table>""",
    "cards": """<main><div class="card"><h3 data-x>Phone</h3><button data-x class="btn active">Add</button></div>
        <div class="card"><h3>Laptop</h3><button data-x class=btn>Add</button></div>
        <div><button data-x>Same</button><button data-x>Same</button></div></main>""",
    "icons": f"""{ICON_FONT}<button data-x><i class="fa fa-save"></i> Save</button>
        <button data-x><i data-x class="fa fa-trash"></i></button><a data-x href=#c>Cart (3)</a>
        <button data-x>Messages <span>5</span></button><img data-x alt=Logo width=9 height=9>
        <svg data-x width=20 height=20><circle data-x r=4 /><a data-x href=#s><text y=9>Go</text></a></svg>
        <label class=req for=q>Name</label><input data-x id=q><o:p data-x>Office</o:p>""",
    "twins": """<nav hidden><a data-x href=/p>Pricing</a></nav><nav aria-label=Main><a data-x href=/p>Pricing</a></nav>
        <p data-x id=twice>A&nbsp;b</p><p data-x id=twice>a <b data-x>b</b></p>
        <div aria-hidden=true><button data-x>Pricing</button></div>""",
    "fields named like properties": """<form data-x id=f><input name=id><input name=children><input name=localName>
        <input name=tagName><button data-x name=name>Go</button></form>""",
    "shadow roots": """<button>Save</button><x-box id=one><template shadowrootmode=open><span data-x>In</span>
        <button data-x class=save>Save</button><slot></slot><x-deep><template shadowrootmode=open>
        <label>Deep <input data-x></label><p><i data-x>a</i></p><div><p><i data-x>a</i></p></div>
        </template></x-deep></template><span data-x>In</span></x-box>""",
}

MARKED = """
const found = [];
const walk = (root) => root.querySelectorAll("*").forEach((each) => {
  if (each.hasAttribute("data-x")) found.push(each);
  if (each.shadowRoot) walk(each.shadowRoot);
});
walk(document);
return found;
"""
