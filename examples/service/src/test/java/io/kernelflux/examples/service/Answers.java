package io.kernelflux.examples.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** What the service should answer, and what it did. */
final class Answers {
  private static final Device DEVICE = Devices.jvm();

  private Answers() {}

  static byte[] bytes(Tableau tableau, TableauFormat format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TableauFiles.write(tableau, out, format).block();
    return out.toByteArray();
  }

  static List<String> expectedRows(Tableau tableau, CanonicalOptions options) {
    Tableau form =
        Stabilizers.on(DEVICE).canonicalize(tableau, options).map(CanonicalForm::tableau).block();
    return IntStream.range(0, form.rows()).mapToObj(form::row).toList();
  }

  /** The rows of a successful answer from either endpoint. */
  static List<String> rows(HttpResponse<String> answer) {
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    if (!contentType(answer).startsWith("text/event-stream")) {
      return answer.body().lines().filter(line -> !line.startsWith("#")).toList();
    }
    assertThat(events(answer, "done")).hasSize(1);
    return events(answer, "row");
  }

  static List<String> events(HttpResponse<String> answer, String name) {
    return Pattern.compile("^event:" + name + "\ndata: (.*)\n\n", Pattern.MULTILINE)
        .matcher(answer.body())
        .results()
        .map(event -> event.group(1))
        .toList();
  }

  static JsonNode problem(HttpResponse<String> answer, int status) {
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
    assertThat(contentType(answer)).isEqualTo("application/problem+json");
    return RunningService.json(answer.body());
  }

  static String detail(HttpResponse<String> answer, int status) {
    return problem(answer, status).get("detail").asString();
  }

  private static String contentType(HttpResponse<String> answer) {
    return answer.headers().firstValue("Content-Type").orElseThrow();
  }
}
