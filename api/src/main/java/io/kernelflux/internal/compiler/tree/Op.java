package io.kernelflux.internal.compiler.tree;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The language's operators and built-in functions: the one table that all parts read. */
public enum Op {
  ADD("+", Form.ARITHMETIC),
  SUBTRACT("-", Form.ARITHMETIC),
  MULTIPLY("*", Form.ARITHMETIC),
  DIVIDE("/", Form.ARITHMETIC),
  REMAINDER("%", Form.ARITHMETIC),
  AND("&", Form.BITWISE),
  OR("|", Form.BITWISE),
  XOR("^", Form.BITWISE),
  SHIFT_LEFT("<<", Form.SHIFT),
  SHIFT_RIGHT(">>", Form.SHIFT),
  SHIFT_UNSIGNED(">>>", Form.SHIFT),
  LESS("<", Form.COMPARISON),
  AT_MOST("<=", Form.COMPARISON),
  GREATER(">", Form.COMPARISON),
  AT_LEAST(">=", Form.COMPARISON),
  EQUAL("==", Form.COMPARISON),
  UNEQUAL("!=", Form.COMPARISON),
  BOTH("&&", Form.LOGICAL),
  EITHER("||", Form.LOGICAL),
  NOT("!", Form.SPECIAL),
  NEGATE("-", Form.SPECIAL),
  SELECT("?", Form.SPECIAL),
  CAST("()", Form.SPECIAL),
  LOAD("[]", Form.SPECIAL),
  STORE("[]=", Form.SPECIAL),
  /** Of an array, first, stride and n: whether first + k * stride is an index for all k to n. */
  SPANS("..", Form.SPECIAL),
  LOAD_BITS("load512", Form.BITS_ACCESS, 2),
  STORE_BITS("store512", Form.BITS_ACCESS, 3),
  XOR_WORDS("xorWords", Form.OF_WORDS, 1),
  OR_WORDS("orWords", Form.OF_WORDS, 1),
  POPCOUNT("popcount", Form.BIT_COUNT, 1),
  CTZ("ctz", Form.BIT_COUNT, 1),
  CLZ("clz", Form.BIT_COUNT, 1),
  ABS("abs", Form.OF_NUMBERS, 1),
  MIN("min", Form.OF_NUMBERS, 2),
  MAX("max", Form.OF_NUMBERS, 2),
  FABS("fabs", Form.OF_REALS, 1),
  SQRT("sqrt", Form.OF_REALS, 1),
  RSQRT("rsqrt", Form.OF_REALS, 1),
  EXP("exp", Form.OF_REALS, 1),
  LOG("log", Form.OF_REALS, 1),
  SIN("sin", Form.OF_REALS, 1),
  COS("cos", Form.OF_REALS, 1),
  TAN("tan", Form.OF_REALS, 1),
  TANH("tanh", Form.OF_REALS, 1),
  FLOOR("floor", Form.OF_REALS, 1),
  CEIL("ceil", Form.OF_REALS, 1),
  ROUND("round", Form.OF_REALS, 1),
  POW("pow", Form.OF_REALS, 2),
  ATAN2("atan2", Form.OF_REALS, 2),
  FMA("fma", Form.OF_REALS, 3),
  ATOMIC_ADD("atomicAdd", Form.ATOMIC, 3),
  ATOMIC_MIN("atomicMin", Form.ATOMIC, 3),
  ATOMIC_MAX("atomicMax", Form.ATOMIC, 3),
  ATOMIC_CAS("atomicCas", Form.ATOMIC, 4),
  ATOMIC_AND("atomicAnd", Form.ATOMIC_BITWISE, 3),
  ATOMIC_OR("atomicOr", Form.ATOMIC_BITWISE, 3),
  ATOMIC_XOR("atomicXor", Form.ATOMIC_BITWISE, 3);

  /** Operations of one form take the same types, and are rendered alike. */
  public enum Form {
    ARITHMETIC,
    BITWISE,
    SHIFT,
    COMPARISON,
    LOGICAL,
    SPECIAL,
    BITS_ACCESS,
    OF_WORDS,
    BIT_COUNT,
    OF_NUMBERS,
    OF_REALS,
    ATOMIC,
    ATOMIC_BITWISE
  }

  private static final Map<String, Op> BY_SPELLING = new HashMap<>();

  static {
    for (Op op : values()) {
      if (op.form != Form.SPECIAL) {
        BY_SPELLING.put(op.spelling, op);
      }
    }
  }

  public final String spelling;
  public final Form form;

  /** How many arguments a function takes. It is 0 for an operator. */
  public final int arity;

  Op(String spelling, Form form) {
    this(spelling, form, 0);
  }

  Op(String spelling, Form form, int arity) {
    this.spelling = spelling;
    this.form = form;
    this.arity = arity;
  }

  /** The binary operator or the function of that spelling. */
  public static @Nullable Op spelled(String text) {
    return BY_SPELLING.get(text);
  }

  public boolean isAtomic() {
    return form == Form.ATOMIC || form == Form.ATOMIC_BITWISE;
  }

  /** Whether its first two operands are an array and an index. */
  public boolean isAccess() {
    return this == LOAD || this == LOAD_BITS || writes();
  }

  public boolean writes() {
    return this == STORE || this == STORE_BITS || isAtomic();
  }

  /** How tightly a binary operator binds, from 1. It is 0 for anything else. */
  public int precedence() {
    return switch (this) {
      case EITHER -> 1;
      case BOTH -> 2;
      case OR -> 3;
      case XOR -> 4;
      case AND -> 5;
      case EQUAL, UNEQUAL -> 6;
      case LESS, AT_MOST, GREATER, AT_LEAST -> 7;
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_UNSIGNED -> 8;
      case ADD, SUBTRACT -> 9;
      case MULTIPLY, DIVIDE, REMAINDER -> 10;
      default -> 0;
    };
  }
}
