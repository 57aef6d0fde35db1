// Draws compact images: one thread block for each image, and one thread for each column.
extern "C" __global__ void draw(const int* firstCorner, const int* cells, const float* weights,
                                const int* blockStart, float* images, int rows, int columns) {
  float* image = images + (size_t)blockIdx.x * rows * columns;
  int from = firstCorner[blockIdx.x];
  int to = firstCorner[blockIdx.x + 1];
  for (int column = threadIdx.x; column < columns; column += blockDim.x) {
    for (int row = 0; row < rows; row++) {
      image[row * columns + column] = 0;
    }
    for (int corner = from; corner < to; corner++) {
      int lastColumn = cells[corner] % columns;
      if (column <= lastColumn && column >= blockStart[lastColumn]) {
        for (int row = cells[corner] / columns; row >= 0; row--) {
          image[row * columns + column] += weights[corner];
        }
      }
    }
  }
}
