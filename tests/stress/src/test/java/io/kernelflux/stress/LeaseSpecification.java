package io.kernelflux.stress;

import io.kernelflux.internal.lease.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The rule that the lease table must follow, with none of its bookkeeping: a request is held
 * exactly when no earlier request that is still there conflicts with it.
 */
public final class LeaseSpecification {
  private record Request(int client, Map<String, Mode> claims) {
    boolean conflictsWith(Request other) {
      return claims.keySet().stream()
          .filter(other.claims::containsKey)
          .anyMatch(
              shared ->
                  claims.get(shared) == Mode.EXCLUSIVE
                      || other.claims.get(shared) == Mode.EXCLUSIVE);
    }
  }

  private final List<Request> inOrderOfArrival = new ArrayList<>();

  public Set<Integer> request(int client, int claims) {
    if (inOrderOfArrival.stream().noneMatch(request -> request.client() == client)) {
      inOrderOfArrival.add(new Request(client, LeaseTableModelTest.decode(claims)));
    }
    return holders();
  }

  /** Also withdraws. Returns those whom that lets through. */
  public List<Integer> release(int client) {
    Set<Integer> before = holders();
    inOrderOfArrival.removeIf(request -> request.client() == client);
    return holders().stream().filter(holder -> !before.contains(holder)).toList();
  }

  public boolean isEmpty() {
    return inOrderOfArrival.isEmpty();
  }

  private Set<Integer> holders() {
    Set<Integer> holders = new TreeSet<>();
    for (int place = 0; place < inOrderOfArrival.size(); place++) {
      Request request = inOrderOfArrival.get(place);
      if (inOrderOfArrival.subList(0, place).stream().noneMatch(request::conflictsWith)) {
        holders.add(request.client());
      }
    }
    return holders;
  }
}
