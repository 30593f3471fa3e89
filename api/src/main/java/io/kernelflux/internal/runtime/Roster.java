package io.kernelflux.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Members in order of joining, each of which can leave at once. Unlike a linked hash set it needs
 * no identity hash, whose first computation costs a short-lived object more than all the rest.
 */
final class Roster<T> {
  private final Place ends = new Place(null);

  /** A member's link in a ring. */
  final class Place {
    private final @Nullable T member;
    private Place previous = this;
    private Place next = this;

    private Place(@Nullable T member) {
      this.member = member;
    }

    void leave() {
      previous.next = next;
      next.previous = previous;
      previous = this;
      next = this;
    }
  }

  Place join(T member) {
    Place place = new Place(member);
    place.previous = ends.previous;
    place.next = ends;
    ends.previous.next = place;
    ends.previous = place;
    return place;
  }

  /** A snapshot. */
  List<T> members() {
    List<T> members = new ArrayList<>();
    for (Place place = ends.next; place.member != null; place = place.next) {
      members.add(place.member);
    }
    return members;
  }
}
