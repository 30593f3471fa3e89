package io.kernelflux.internal.kernel;

import java.util.regex.Pattern;

/** Names that Java allows, but that OpenCL C or CUDA C++ has taken. */
final class ReservedNames {
  private static final String KEYWORDS =
      "half|local|global|constant|kernel|auto|extern|register|restrict|signed|union"
          + "|and|or|xor|not|compl|bitand|bitor|(?:and|or|xor|not)_eq|delete|explicit|export|friend"
          + "|mutable|namespace|operator|template|typeid|typename|using|virtual";

  /** A keyword, or else a directive, whose file name must stay as it is. */
  private static final Pattern KEYWORD =
      Pattern.compile("(?m)(^#line.*)|\\b(?:" + KEYWORDS + ")\\b");

  /** The C library's functions, which NVRTC declares even with no header. */
  private static final String C_FUNCTIONS =
      "(?:a?(?:sin|cos|tan)h?|atan2|(?:sin|cos|sincos)pi|sincos|exp(?:2|10|m1)?|log(?:2|10|1p|b)?"
          + "|pow|r?(?:sqrt|cbrt|hypot|norm(?:[34]d)?)|normcdf(?:inv)?|erf(?:c|cx|c?inv)?|[lt]gamma"
          + "|[jy][01n]|cyl_bessel_i[01]|(?:f|u|u?ll)?(?:min|max)|(?:f|ll?)?abs|l{0,2}(?:round|rint)"
          + "|floor|ceil|trunc|nearbyint|fma|fmod|modf|remainder|remquo|fdim|fdivide|copysign|nan"
          + "|nextafter|frexp|ldexp|ilogb|scalbl?n)f?|clock(?:64)?|malloc|free|printf|main";

  private static final Pattern GLOBAL =
      Pattern.compile(KEYWORDS + "|" + C_FUNCTIONS + "|std|dim3|warpSize");

  private ReservedNames() {}

  /** Whether an entry point cannot have this name. */
  static boolean isTakenGlobally(String name) {
    return GLOBAL.matcher(name).matches();
  }

  static String renameKeywords(String code) {
    return KEYWORD.matcher(code).replaceAll(word -> word.group(1) == null ? "kf_$0" : "$0");
  }
}
