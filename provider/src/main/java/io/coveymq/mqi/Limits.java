package io.coveymq.mqi;

/** The sizes past which a call is refused at once. */
public final class Limits {
  public static final int BODY_BYTES = 100 << 20;

  /** A message's descriptor and properties, as encoded. */
  public static final int HEADER_BYTES = 4 << 20;

  public static final int LIST_MEMBERS = 10_000;
  public static final int NAME_CHARACTERS = 255;
  public static final int HIGHEST_PRIORITY = 9;
  public static final int HIGHEST_FEEDBACK = 999_999_999;

  private Limits() {}
}
