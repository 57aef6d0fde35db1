package slotwise.train.cuda;

/** CUDA is missing a part, or a call to it failed. The message is for users. */
public final class CudaException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CudaException(String message) {
    super(message);
  }
}
