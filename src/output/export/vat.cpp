// Vertex-animation textures. A frame is a band of rows with a texel for each vertex, and frames run
// down the image. Values lie from 0 to 1, because engines often import an EXR as unsigned.

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "output/export/gltf.h"
#include "output/export/materials.h"
#include "output/export/vat_files.h"
#include "output/picture_files.h"

namespace pelage {
namespace {

nlohmann::ordered_json boundsJson(const Bounds& b) {
  return {{"min", {b.min.x, b.min.y, b.min.z}}, {"max", {b.max.x, b.max.y, b.max.z}}};
}

// A decoder replaces the material, so its colour goes into the vertices, where the decoder finds
// it. Those that two materials share are copied: `sources` gets the original of each.
Model withColoursInVertices(const ExportContents& contents, std::vector<std::uint32_t>& sources) {
  Model model = *contents.model;
  std::vector<std::optional<std::uint32_t>> materialOf(model.vertices.size());
  // By vertex and material.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> copies;
  for (std::uint32_t v = 0; v < model.vertices.size(); ++v) sources.push_back(v);
  for (const Part& part : model.parts) {
    for (std::uint32_t& v :
         std::span(&model.triangles[part.firstTriangle].x, 3UL * part.triangleCount)) {
      if (materialOf[v].value_or(part.material) != part.material) {
        const auto [copy, added] = copies.try_emplace({v, part.material}, sources.size());
        if (added) {
          sources.push_back(v);
          model.vertices.push_back(model.vertices[v]);
          if (!model.secondUvs.empty()) model.secondUvs.push_back(model.secondUvs[v]);
          materialOf.emplace_back();
        }
        v = copy->second;
      }
      materialOf[v] = part.material;
    }
  }
  for (Material& material : model.materials) material = exportedMaterial(contents, material);
  for (std::size_t v = 0; v < sources.size(); ++v) {
    const Material& material = model.materials[materialOf[v].value_or(0)];
    glm::vec4& colour = model.vertices[v].colour *= material.baseColour;
    if (!material.blended && material.alphaCutoff == 0) colour.a = 1;
  }
  for (Material& material : model.materials) material.baseColour = glm::vec4(1);
  return model;
}

class VatWriter final : public ExportWriter {
 public:
  VatWriter(const ExportContents& contents, FileBatch& files)
      : contents_(contents), paths_(vatPaths(contents.path)) {
    for (const std::string& path : paths_) files_.push_back(&files.add(path));
    // Without these, Godot compresses the textures when a 3D material first uses them. It adds to
    // the files itself, so any that is there stays.
    for (const VatFile::Index file : {VatFile::Mesh, VatFile::Positions, VatFile::Normals}) {
      const std::string path = paths_[file] + ".import";
      if (isFile(path)) continue;
      files.add(path).write(readFile(file == VatFile::Mesh ? "builtin:decoders/mesh.import"
                                                           : "builtin:decoders/texture.import"));
    }
    // The smallest limit that serves: Unity shrinks a texture beyond the first unless told not to.
    for (const int side : {2048, 4096, 8192}) {
      const auto vertices = static_cast<std::int64_t>(contents.model->vertices.size());
      const std::int64_t rows = (vertices + side - 1) / side;
      if (rows * contents.frames > side) continue;
      size_ = {(vertices + rows - 1) / rows, rows * contents.frames};
      return;
    }
    fail("{}: {} frames of {} vertices overflow an 8192-pixel texture. Lower --duration or --fps.",
         contents.path, contents.frames, contents.model->vertices.size());
  }

  void beginFrame(SurfaceData surface) override {
    frames_.push_back(std::move(surface));
    for (std::size_t v = 0; v < frames_[0].positions.size(); ++v) {
      bounds_.add(frames_.back().positions[v]);
      offsets_.add(frames_.back().positions[v] - frames_[0].positions[v]);
    }
  }

  void finish() override {
    const glm::vec3 span = glm::max(offsets_.size(), std::numeric_limits<float>::min());
    writeTexture(VatFile::Positions, [&](const SurfaceData& frame, std::size_t v) {
      return (frame.positions[v] - frames_[0].positions[v] - offsets_.min) / span;
    });
    writeTexture(VatFile::Normals, [](const SurfaceData& frame, std::size_t v) {
      return 0.5f * frame.normals[v] + 0.5f;
    });
    writeMesh();
    write(VatFile::Godot, filledIn("builtin:decoders/vat.gdshader"));
    write(VatFile::Unity, filledIn("builtin:decoders/vat.shader"));
    write(VatFile::Three, readFile("builtin:decoders/vat_three.js"));
    writeDescription();
  }

 private:
  void write(VatFile::Index file, std::string_view bytes) const {
    files_[file]->write(bytes);
    files_[file]->close();
  }

  template <class TexelOf>
  void writeTexture(VatFile::Index file, const TexelOf& texelOf) const {
    std::vector<glm::vec4> texels(static_cast<std::size_t>(size_.x) * size_.y, {0, 0, 0, 1});
    const std::size_t band = texels.size() / frames_.size();
    for (std::size_t f = 0; f < frames_.size(); ++f) {
      for (std::size_t v = 0; v < frames_[f].positions.size(); ++v) {
        texels[f * band + v] = {texelOf(frames_[f], v), 1};
      }
    }
    write(file, encodeExr(texels, size_, ExrPrecision::Float));
  }

  void writeMesh() const {
    std::vector<std::uint32_t> sources;
    ExportContents baked = contents_;
    baked.model = std::make_shared<Model>(withColoursInVertices(contents_, sources));
    baked.tint = glm::vec3(1);
    SurfaceData surface;
    std::vector<glm::vec2> lookup;
    for (const std::uint32_t v : sources) {
      surface.positions.push_back(frames_[0].positions[v]);
      surface.normals.push_back(frames_[0].normals[v]);
      lookup.push_back((glm::vec2(v % size_.x, v / size_.x) + 0.5f) / glm::vec2(size_));
    }
    Gltf gltf(baked, *files_[VatFile::Mesh]);
    gltf.addBody(surface, lookup);
    gltf.write();
  }

  void writeDescription() const {
    nlohmann::ordered_json checksums;
    for (std::size_t file = VatFile::Mesh; file < kVatFiles.size(); ++file) {
      checksums[kVatFiles[file].key] = crcOfFile(files_[file]->temporaryPath());
    }
    const nlohmann::ordered_json json = {
        {"format", kVatFormat},
        {"version", 1},
        {"mesh", fileNameOf(paths_[VatFile::Mesh])},
        {"position_texture", fileNameOf(paths_[VatFile::Positions])},
        {"normal_texture", fileNameOf(paths_[VatFile::Normals])},
        {"vertices", frames_[0].positions.size()},
        {"frames", contents_.frames},
        {"fps", contents_.fps},
        {"duration", contents_.frames / contents_.fps},
        {"width", size_.x},
        {"height", size_.y},
        {"rows_per_frame", size_.y / contents_.frames},
        {"axes", {{"up", contents_.up == UpAxis::Z ? "+Z" : "+Y"}, {"handedness", "right"}}},
        {"offset_range", boundsJson(offsets_)},
        {"bounds", boundsJson(bounds_)},
        {"lookup", "TEXCOORD_1 + (0, frame / frames), with V down the image and no filtering"},
        {"position", "POSITION + mix(offset_range.min, offset_range.max, position_texture.rgb)"},
        {"normal", "2 * normal_texture.rgb - 1"},
        {"crc32", checksums}};
    write(VatFile::Description,
          json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  }

  // A decoder with this export's numbers as its defaults, so that it needs only its textures.
  std::string filledIn(const std::string& source) const {
    // Unity's properties take no exponents.
    const auto triple = [](glm::vec3 v) {
      return fmt::format("{:.9f}, {:.9f}, {:.9f}", v.x, v.y, v.z);
    };
    const float cutoff =
        std::ranges::max_element(contents_.model->materials, {}, &Material::alphaCutoff)
            ->alphaCutoff;
    const std::pair<std::string_view, std::string> blanks[] = {
        {"@CUTOFF@", fmt::format("{:.4f}", cutoff)},
        {"@FRAMES@", fmt::format("{}.0", contents_.frames)},
        {"@FPS@", fmt::format("{:.6f}", contents_.fps)},
        {"@OFFSET_MIN@", triple(offsets_.min)},
        {"@OFFSET_MAX@", triple(offsets_.max)}};
    std::string text = readFile(source);
    for (const auto& [blank, value] : blanks) text.replace(text.find(blank), blank.size(), value);
    return text;
  }

  ExportContents contents_;
  std::vector<std::string> paths_;
  std::vector<AtomicFile*> files_;
  glm::ivec2 size_{0};
  std::vector<SurfaceData> frames_;
  Bounds bounds_;
  Bounds offsets_;  // from the first frame
};

}  // namespace

std::unique_ptr<ExportWriter> vatWriter(const ExportContents& contents, FileBatch& files) {
  return std::make_unique<VatWriter>(contents, files);
}

}  // namespace pelage
