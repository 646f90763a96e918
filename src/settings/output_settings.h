#pragma once

namespace pelage {

enum class ExportWhat { Auto, Strands, Surface, Loop, Vat };
enum class ExportShape { Drawn, Simulated };

// "export.*"
struct ExportSettings {
  ExportWhat what = ExportWhat::Auto;
  ExportShape shape = ExportShape::Drawn;

  bool operator==(const ExportSettings&) const = default;
};

}  // namespace pelage
