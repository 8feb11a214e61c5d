#pragma once

#include <string_view>

#include "esker/document.h"

namespace esker {

/// Takes a whole address from the playground, or the part after its "#", in UTF-8. Punctuation after it is ignored.
/// Safe on untrusted input. Throws Error for a link that was cut or altered, or that unpacks to more than 2 MB.
Document openLink(std::string_view link);

}  // namespace esker
