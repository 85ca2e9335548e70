// The Exif tags of a JPEG or TIFF image, as statements about the image in the W3C's Exif vocabulary.
#include <exiv2/error.hpp>
#include <exiv2/jpgimage.hpp>
#include <exiv2/tiffimage.hpp>
#include <mutex>

#include "prepare/crawl/conversion.hpp"
#include "prepare/rdf/terms.hpp"
#include "runtime/error.hpp"

namespace lodgraph::web {
namespace {

// But for their case, these are Exiv2's names too. Offsets into the file and makers' notes are left out.
constexpr std::string_view exif_properties =
    " apertureValue artist bitsPerSample brightnessValue cfaPattern colorSpace componentsConfiguration"
    " compressedBitsPerPixel compression contrast copyright customRendered dateTime dateTimeDigitized"
    " dateTimeOriginal deviceSettingDescription digitalZoomRatio exifVersion exposureBiasValue exposureIndex"
    " exposureMode exposureProgram exposureTime fNumber fileSource flash flashEnergy flashpixVersion"
    " focalLength focalLengthIn35mmFilm focalPlaneResolutionUnit focalPlaneXResolution focalPlaneYResolution"
    " gainControl gpsAltitude gpsAltitudeRef gpsAreaInformation gpsDOP gpsDateStamp gpsDestBearing"
    " gpsDestBearingRef gpsDestDistance gpsDestDistanceRef gpsDestLatitude gpsDestLatitudeRef"
    " gpsDestLongitude gpsDestLongitudeRef gpsDifferential gpsImgDirection gpsImgDirectionRef gpsLatitude"
    " gpsLatitudeRef gpsLongitude gpsLongitudeRef gpsMapDatum gpsMeasureMode gpsProcessingMethod"
    " gpsSatellites gpsSpeed gpsSpeedRef gpsStatus gpsTimeStamp gpsTrack gpsTrackRef gpsVersionID"
    " imageDescription imageLength imageUniqueID imageWidth interoperabilityIndex interoperabilityVersion"
    " isoSpeedRatings lightSource make maxApertureValue meteringMode model oecf orientation"
    " photometricInterpretation pixelXDimension pixelYDimension planarConfiguration primaryChromaticities"
    " referenceBlackWhite relatedImageFileFormat relatedImageLength relatedImageWidth relatedSoundFile"
    " resolutionUnit rowsPerStrip samplesPerPixel saturation sceneCaptureType sceneType sensingMethod"
    " sharpness shutterSpeedValue software spatialFrequencyResponse spectralSensitivity subSecTime"
    " subSecTimeDigitized subSecTimeOriginal subjectArea subjectDistance subjectDistanceRange subjectLocation"
    " transferFunction userComment whiteBalance whitePoint xResolution yCbCrCoefficients yCbCrPositioning"
    " yCbCrSubSampling yResolution ";

// Empty if there is none, and for the tags of a thumbnail.
std::string_view property_of(const Exiv2::Exifdatum& tag) {
  static const std::string lower = to_lower(exif_properties);
  const std::string name = to_lower(tag.tagName());
  const std::size_t place = lower.find(' ' + name + ' ');
  const bool is_known =
      place != std::string::npos && is_one_of(tag.groupName(), {"Image", "Photo", "GPSInfo", "Iop"});
  return is_known ? exif_properties.substr(place + 1, name.size()) : "";
}

std::string text_of(const Exiv2::Exifdatum& tag, std::string_view property) {
  std::string text(tag.size(), '\0');
  auto* const bytes = reinterpret_cast<Exiv2::byte*>(text.data());
  tag.copy(bytes, Exiv2::littleEndian);
  if (property == "userComment") {  // whose first eight bytes name its encoding
    Exiv2::CommentValue comment;
    comment.read(bytes, std::ssize(text), Exiv2::littleEndian);
    text = comment.comment();
  } else if (!property.ends_with("Version")) {  // which is four digits, stored as bytes
    text = tag.toString();
  }
  text = trimmed(text.substr(0, text.find('\0')));
  return is_utf8(text) ? text : printable(text);
}

// The vocabulary wants dates as the W3C writes them, and Exif has 2017:08:31 12:00:00.
std::string_view respell_date(std::string& text) {
  std::string shape = text;
  std::ranges::replace_if(shape, is_digit, '0');
  if (!is_one_of(shape, {"0000:00:00", "0000:00:00 00:00:00"}) || text.starts_with("0000")) return {};
  text[4] = text[7] = '-';
  if (text.size() > 10) text[10] = 'T';
  return text.size() > 10 ? "dateTime" : "date";
}

std::string literal_of(const Exiv2::Exifdatum& tag, std::string_view property) {
  std::string text = text_of(tag, property);
  const Exiv2::TypeId type = tag.typeId();
  const bool is_integer = tag.count() == 1 && (type == Exiv2::unsignedByte || type == Exiv2::unsignedShort ||
                                               type == Exiv2::unsignedLong);
  const std::string_view datatype = is_integer                            ? "integer"
                                    : to_lower(property).contains("date") ? respell_date(text)
                                                                          : "";
  std::string literal;
  if (!text.empty())
    append_literal(literal, text, {},
                   datatype.empty() ? "" : fmt::format("<http://www.w3.org/2001/XMLSchema#{}>", datatype));
  return literal;
}

// Exiv2's image factory would take any format, and its XMP parser is not thread-safe.
Exiv2::ExifData read_tags(std::string_view bytes) try {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
  const auto* const data = reinterpret_cast<const Exiv2::byte*>(bytes.data());
  const auto type = Exiv2::ImageFactory::getType(data, std::ssize(bytes));
  if (type != Exiv2::ImageType::jpeg && type != Exiv2::ImageType::tiff) fail("this is no JPEG or TIFF image");
  const auto image = Exiv2::ImageFactory::open(data, std::ssize(bytes));
  image->readMetadata();
  return image->exifData();
} catch (const Error&) {
  throw;
} catch (const std::exception& error) {
  fail("the image is damaged: {}", printable(error.what()));
}

}  // namespace

void convert_exif(const Representation& source, Conversion& result) {
  const std::string image = fmt::format("<{}>", source.iri);
  const auto term = [](std::string_view name) {
    return fmt::format("<http://www.w3.org/2003/12/exif/ns#{}>", name);
  };
  for (const Exiv2::Exifdatum& tag : read_tags(source.bytes)) {
    const std::string_view property = property_of(tag);
    const std::string literal = property.empty() || tag.size() == 0 ? "" : literal_of(tag, property);
    if (literal.empty()) continue;
    if (result.statements == 0) result.add({image, rdf_type_term, term("IFD"), {}});
    result.add({image, term(property), literal, {}});
  }
}

}  // namespace lodgraph::web
