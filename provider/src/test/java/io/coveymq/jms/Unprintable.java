package io.coveymq.jms;

/** Thrown by a listener, it causes an Error in Covey's own code, as that reports it. */
final class Unprintable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @Override
  public String getMessage() {
    throw new StackOverflowError();
  }
}
