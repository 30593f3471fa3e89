package io.kernelflux.tensor.internal.io;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonToken;
import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorRequest;
import io.kernelflux.tensor.TensorRequest.Query;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * An operation's JSON object. A field that its kind does not use is an error, not a silent typo.
 */
public final class RequestFields {
  private static final String KINDS =
      "permute, transpose, braid, repartition, twist, flip, adjoint, identity, compose, contract,"
          + " trace, inner, dense or layout";

  private record Place(String name, JsonLocation at) {}

  private final JsonInput json;
  private final JsonLocation start;
  private final Map<String, Place> unused = new LinkedHashMap<>();
  private final Map<String, List<Integer>> lists = new HashMap<>();
  private final Map<String, Boolean> flags = new HashMap<>();
  private final Map<String, UnaryOperator<TensorOp>> factors = new HashMap<>();
  private String kind = "";

  private RequestFields(JsonInput json) {
    this.json = json;
    this.start = json.here();
  }

  public static TensorRequest read(JsonInput json) throws IOException {
    RequestFields fields = new RequestFields(json);
    json.fields("an operation", fields::readField);
    TensorRequest request = fields.request();
    if (!fields.unused.isEmpty()) {
      Place extra = fields.unused.values().iterator().next();
      throw json.error(extra.at(), "%s takes no \"%s\".", fields.kind, extra.name());
    }
    return request;
  }

  /** Reads a request that must be for a tensor. */
  public static TensorOp readOperation(JsonInput json) throws IOException {
    JsonLocation at = json.here();
    if (read(json) instanceof TensorRequest.Apply apply) {
      return apply.op();
    }
    throw json.error(at, "the operation must give a tensor, which inner, dense and layout do not.");
  }

  private void readField(String name) throws IOException {
    if (json.isAt(JsonToken.VALUE_NULL)) {
      return;
    }
    String key = JsonInput.key(name);
    String what = '"' + name + '"';
    unused.put(key, new Place(name, json.here()));
    switch (key) {
      case "kind" -> kind = JsonInput.key(json.text(what));
      case "codomainrank" -> lists.put(key, List.of(json.integer(what)));
      case "inverse", "conja", "conjb" -> flags.put(key, json.flag(what));
      case "alpha", "beta" -> factors.put(key, readFactor(key.equals("alpha"), what));
      case "codomain",
          "domain",
          "levels",
          "legs",
          "opena",
          "openb",
          "contracta",
          "contractb",
          "tracea",
          "traceb" ->
          lists.put(key, json.list(what, item -> item.integer("an entry of " + what)));
      case "comment" -> {
        unused.remove(key);
        json.parser.skipChildren();
      }
      default -> json.parser.skipChildren();
    }
  }

  private UnaryOperator<TensorOp> readFactor(boolean alpha, String what) throws IOException {
    if (json.isAt(JsonToken.START_ARRAY)) {
      Complex value = json.complex(what);
      requireFinite(value.abs(), what);
      return op -> alpha ? op.withAlpha(value) : op.withBeta(value);
    }
    double value = json.number(what);
    requireFinite(value, what);
    return op -> alpha ? op.withAlpha(value) : op.withBeta(value);
  }

  private void requireFinite(double value, String what) {
    if (!Double.isFinite(value)) {
      throw json.error("%s must be finite.", what);
    }
  }

  private TensorRequest request() {
    Place kindField = unused.remove("kind");
    if (kindField == null) {
      throw json.error(start, "the operation has no \"kind\". It must be %s.", KINDS);
    }
    return switch (kind) {
      case "inner" -> Query.INNER;
      case "dense" -> Query.DENSE;
      case "layout" -> Query.LAYOUT;
      default ->
          new TensorRequest.Apply(
              withFactor("alpha", withFactor("beta", operation(kindField.at()))));
    };
  }

  private TensorOp operation(JsonLocation kindAt) {
    return switch (kind) {
      case "permute" -> TensorOp.permute(list("codomain"), list("domain"));
      case "braid" -> TensorOp.braid(list("codomain"), list("domain"), list("levels"));
      case "transpose" ->
          lists.containsKey("codomain") || lists.containsKey("domain")
              ? TensorOp.transpose(list("codomain"), list("domain"))
              : TensorOp.transpose();
      case "repartition" -> TensorOp.repartition(list("codomainRank").get(0));
      case "twist" ->
          flag("inverse") ? TensorOp.inverseTwist(list("legs")) : TensorOp.twist(list("legs"));
      case "flip" -> TensorOp.flip(list("legs"));
      case "adjoint" -> TensorOp.adjoint();
      case "identity" -> TensorOp.identity();
      case "compose" -> TensorOp.compose();
      case "contract" ->
          TensorOp.contract(
                  list("openA"),
                  list("contractA"),
                  list("contractB"),
                  list("openB"),
                  list("codomain"),
                  list("domain"))
              .withConjugated(flag("conjA"), flag("conjB"));
      case "trace" ->
          TensorOp.trace(list("traceA"), list("traceB"), list("codomain"), list("domain"));
      default -> throw json.error(kindAt, "\"kind\" must be %s, but is \"%s\".", KINDS, kind);
    };
  }

  private List<Integer> list(String name) {
    unused.remove(JsonInput.key(name));
    List<Integer> list = lists.get(JsonInput.key(name));
    if (list == null) {
      throw json.error(start, "%s needs \"%s\".", kind, name);
    }
    return list;
  }

  private boolean flag(String name) {
    unused.remove(JsonInput.key(name));
    return flags.getOrDefault(JsonInput.key(name), false);
  }

  private TensorOp withFactor(String name, TensorOp op) {
    unused.remove(name);
    return factors.getOrDefault(name, UnaryOperator.identity()).apply(op);
  }
}
