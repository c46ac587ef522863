"""Maps each grammar's nodes to a rule of `lowering.py`, and to the fields that it reads."""

from functools import cache
from importlib import import_module

import tree_sitter

Rule = tuple[str, ...]

_MODULES = {
    "python": ("tree_sitter_python", "language"),
    "javascript": ("tree_sitter_javascript", "language"),
    "typescript": ("tree_sitter_typescript", "language_typescript"),
    "tsx": ("tree_sitter_typescript", "language_tsx"),
    "java": ("tree_sitter_java", "language"),
    "csharp": ("tree_sitter_c_sharp", "language"),
}


def _all(types: str, *rule: str) -> dict[str, Rule]:
    return dict.fromkeys(types.split(), rule)


# A statement's role: "branch" may not run, "clause" and "label" stand level with the statement around them.
_SHARED = {
    **_all("comment line_comment block_comment line_continuation empty_statement ;", "nothing"),
    **_all("identifier this", "name"),
    **_all("true false boolean_literal", "truth"),
    **_all("parenthesized_expression", "inner"),
    **_all("block", "block"),
    **_all("expression_statement assert_statement", "statement", "simple"),
    **_all("return_statement", "returning"),
    **_all("if_statement for_statement while_statement do_statement switch_statement", "statement", "branch"),
    **_all("else_clause catch_clause finally_clause", "statement", "clause"),
    **_all(
        "try_statement throw_statement break_statement continue_statement labeled_statement",
        "statement",
        "control",
    ),
    **_all("binary_expression", "binary"),
    **_all("unary_expression ternary_expression conditional_expression", "operation"),
    **_all("assignment_expression", "assign"),
    **_all("update_expression", "change"),
    **_all("class_declaration", "definition", "class"),
}
_PYTHON = {
    **_SHARED,
    **_all("module decorated_definition", "block"),
    **_all("attribute", "member"),
    **_all("subscript", "index"),
    **_all("call", "call"),
    **_all("keyword_argument pair", "entry"),
    **_all("dictionary", "record"),
    **_all("string", "string"),
    **_all("concatenated_string", "adjacent"),
    **_all("integer", "number"),
    **_all("tuple expression_list list", "sequence"),
    **_all("await list_splat", "through", "last"),
    **_all("binary_operator", "binary"),
    **_all("unary_operator boolean_operator comparison_operator not_operator", "operation"),
    **_all("assignment named_expression", "assign"),
    **_all("augmented_assignment", "change"),
    **_all("parameters lambda_parameters", "parameters"),
    **_all("as_pattern_target pattern_list tuple_pattern", "unknown"),
    **_all("for_statement", "loop", "left"),
    **_all("for_in_clause", "loop", "left", "other", "loop"),
    **_all("list_comprehension set_comprehension generator_expression", "comprehension"),
    **_all("dictionary_comprehension", "comprehension"),
    **_all("function_definition", "definition", "function"),
    **_all("class_definition", "definition", "class"),
    **_all("lambda", "closure"),
    **_all("import_statement import_from_statement future_import_statement", "statement", "import"),
    **_all("elif_clause except_clause", "statement", "clause"),
    **_all("match_statement case_clause", "statement", "branch"),
    **_all("with_statement raise_statement pass_statement", "statement", "control"),
    **_all("delete_statement global_statement nonlocal_statement", "statement", "simple"),
    **_all("print_statement exec_statement type_alias_statement", "statement", "simple"),
    **_all("decorator", "statement", "control"),
}
_JAVASCRIPT = {
    **_SHARED,
    **_all("program statement_block class_body switch_body", "block"),
    **_all("property_identifier private_property_identifier", "name"),
    **_all("member_expression", "member"),
    **_all("subscript_expression", "index"),
    **_all("call_expression", "call"),
    **_all("new_expression", "new", "constructor"),
    **_all("pair", "entry"),
    **_all("shorthand_property_identifier", "shorthand"),
    **_all("object", "record"),
    **_all("string template_string", "string"),
    **_all("regex", "regex"),
    **_all("number", "number"),
    **_all("await_expression", "through", "last"),
    **_all("as_expression satisfies_expression non_null_expression", "through", "first"),
    **_all("variable_declarator", "declare", "name"),
    **_all("field_definition", "field", "property"),
    **_all("public_field_definition", "field", "name"),
    **_all("augmented_assignment_expression", "change"),
    **_all("formal_parameters", "parameters"),
    **_all("object_pattern array_pattern", "unknown"),
    **_all("for_in_statement", "loop", "left"),
    **_all("function_declaration generator_function_declaration method_definition", "definition", "function"),
    **_all("abstract_class_declaration", "definition", "class"),
    **_all("arrow_function function_expression", "closure"),
    **_all("lexical_declaration variable_declaration", "statement", "simple"),
    **_all("interface_declaration type_alias_declaration enum_declaration", "statement", "simple"),
    **_all("debugger_statement", "statement", "simple"),
    **_all("export_statement", "export"),
    **_all("import_statement", "statement", "import"),
    **_all("switch_case switch_default", "statement", "branch"),
    **_all("decorator", "statement", "label"),
}
_JAVA = {
    **_SHARED,
    **_all("program class_body interface_body enum_body constructor_body switch_block", "block"),
    **_all("field_access", "member"),
    **_all("method_invocation", "method_call"),
    **_all("object_creation_expression", "new", "type"),
    **_all("element_value_pair", "entry"),
    **_all("string_literal", "string"),
    **_all("decimal_integer_literal", "number"),
    **_all("cast_expression", "through", "last"),
    **_all("variable_declarator", "declare", "name"),
    **_all("formal_parameters inferred_parameters", "parameters"),
    **_all("enhanced_for_statement", "loop", "name"),
    **_all("method_declaration constructor_declaration", "definition", "function"),
    **_all("interface_declaration enum_declaration record_declaration", "definition", "class"),
    **_all("lambda_expression", "closure"),
    **_all("local_variable_declaration field_declaration constant_declaration", "statement", "simple"),
    **_all("explicit_constructor_invocation", "statement", "simple"),
    **_all("import_declaration package_declaration", "statement", "import"),
    **_all("try_with_resources_statement synchronized_statement static_initializer", "statement", "control"),
    **_all("switch_expression switch_block_statement_group switch_rule", "statement", "branch"),
    **_all("annotation marker_annotation", "annotation"),
    **_all("else", "statement", "clause"),
}
_CSHARP = {
    **_SHARED,
    **_all("compilation_unit declaration_list switch_body", "block"),
    **_all("global_statement", "wrapper"),
    **_all("preproc_region preproc_endregion", "nothing"),
    **_all("member_access_expression", "member"),
    **_all("invocation_expression", "call"),
    **_all("argument", "argument"),
    **_all("object_creation_expression implicit_object_creation_expression", "new", "type"),
    **_all("string_literal verbatim_string_literal raw_string_literal", "string"),
    **_all("interpolated_string_expression", "string"),
    **_all("integer_literal", "number"),
    **_all("await_expression cast_expression", "through", "last"),
    **_all("prefix_unary_expression", "operation"),
    **_all("postfix_unary_expression", "postfix"),
    **_all("variable_declarator", "declare", "name"),
    **_all("parameter_list", "parameters"),
    **_all("implicit_parameter", "unknown"),
    **_all("foreach_statement", "loop", "left"),
    **_all("method_declaration constructor_declaration local_function_statement", "definition", "function"),
    **_all("property_declaration", "accessor"),
    **_all("arrow_expression_clause", "arrow"),
    **_all("record_declaration struct_declaration interface_declaration", "definition", "class"),
    **_all("lambda_expression", "closure"),
    **_all("local_declaration_statement field_declaration enum_declaration", "statement", "simple"),
    **_all("using_directive file_scoped_namespace_declaration", "statement", "import"),
    **_all("namespace_declaration using_statement lock_statement yield_statement", "statement", "control"),
    **_all("switch_section", "statement", "branch"),
    **_all("attribute_list", "statement", "label"),
    **_all("else", "statement", "clause"),
}
RULES = {
    "python": _PYTHON,
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT,
    "java": _JAVA,
    "csharp": _CSHARP,
}


@cache
def grammar(name: str) -> tree_sitter.Language:
    module, function = _MODULES[name]
    return tree_sitter.Language(getattr(import_module(module), function)())
