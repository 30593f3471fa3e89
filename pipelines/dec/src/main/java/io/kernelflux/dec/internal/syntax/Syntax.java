package io.kernelflux.dec.internal.syntax;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An expression's text and its terms. They are in postfix order, so no reader needs to recurse. */
public final class Syntax {
  private static final int SUM = 0;
  private static final int PRODUCT = 1;
  private static final int FACTOR = 2;

  private final String text;
  private final List<Term> terms;
  private final Set<String> fields = new LinkedHashSet<>();

  private Syntax(String text, List<Term> terms) {
    this.text = text;
    this.terms = terms;
    for (Term term : terms) {
      if (term.kind() == Term.Kind.FIELD) {
        fields.add(term.text());
      }
    }
  }

  public static Syntax parse(String text) {
    return new Syntax(text, new Parser(text).parse());
  }

  public static boolean isName(String text) {
    return Parser.NAME.matcher(text).matches();
  }

  public String text() {
    return text;
  }

  public List<Term> terms() {
    return terms;
  }

  public Set<String> fields() {
    return Collections.unmodifiableSet(fields);
  }

  public Syntax negated() {
    return parse("-" + bindingAtLeast(FACTOR));
  }

  public Syntax infix(char operator, Syntax right) {
    int binding = binding(operator);
    return parse(
        bindingAtLeast(binding) + " " + operator + " " + right.bindingAtLeast(binding + 1));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Syntax syntax && text.equals(syntax.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  private String bindingAtLeast(int binding) {
    Term last = terms.get(terms.size() - 1);
    boolean isInfix = last.kind() == Term.Kind.OPERATOR && last.arity() == 2;
    return isInfix && binding(last.text().charAt(0)) < binding ? "(" + text + ")" : text;
  }

  private static int binding(char operator) {
    return operator == '+' || operator == '-' ? SUM : PRODUCT;
  }
}
