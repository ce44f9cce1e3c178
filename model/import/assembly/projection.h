#pragma once

#include "model/import/assembly/op_catalogue.h"
#include "model/import/assembly/places.h"

namespace opscope {

// Draws each annotation on the streams too, from the first to the last work that was launched inside it on its thread.
void projectAnnotations(const Places::Process& process, ProfileBuilder& builder, OpCatalogue& ops);

}  // namespace opscope
