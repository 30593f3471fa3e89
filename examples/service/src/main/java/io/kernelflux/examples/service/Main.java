package io.kernelflux.examples.service;

import io.kernelflux.Device;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.Devices;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import reactor.core.publisher.Mono;
import reactor.netty.ChannelBindException;
import reactor.netty.DisposableServer;

/** Runs the service until the process is stopped. */
@Command(
    name = "service",
    description = "Canonicalizes tableaux that are posted to it, on localhost.",
    showDefaultValues = true)
public final class Main implements Callable<Integer> {
  @Option(names = "--port", description = "0 takes a free one.")
  private int port = 8080;

  @Option(names = "--device", description = "auto, jvm, opencl[:N] or cuda[:N].")
  private String device = "auto";

  @Option(names = "--max-bytes", description = "The most that a body may take or expand to.")
  private int maxBytes = 8 << 20;

  @Option(names = "--max-requests", description = "The most requests under way at once.")
  private int maxRequests = 32;

  @Option(names = "--max-seconds", description = "The longest that a request may take.")
  private int maxSeconds = 60;

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }

  @Override
  public Integer call() {
    if (maxBytes < 1 || maxRequests < 1 || maxSeconds < 1) {
      return refuse("Each limit must be at least 1.");
    }
    try {
      Mono.usingWhen(Devices.open(device), this::serve, Device::close).block();
      return ExitCode.OK;
    } catch (DeviceUnavailableException | IllegalArgumentException unusable) {
      return refuse(String.valueOf(unusable.getMessage()));
    } catch (ChannelBindException taken) {
      return refuse("Cannot listen on port " + port + ". Choose another with --port.");
    }
  }

  private Mono<Void> serve(Device opened) {
    Limits limits = new Limits(maxBytes, maxRequests, Duration.ofSeconds(maxSeconds));
    DisposableServer server = Server.start(opened, limits, port);
    System.out.println(
        "Serving device %s at http://%s:%s"
            .formatted(opened.info().id(), Server.HOST, server.port()));
    return server.onDispose();
  }

  private static int refuse(String message) {
    System.err.println(message);
    return ExitCode.USAGE;
  }
}
