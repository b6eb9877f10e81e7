/** Common Data Model folders: their manifests and model.json files, and the plain definitions that discovery makes of them. */
@NullMarked
package dev.highwater.input.cdm;

import org.jspecify.annotations.NullMarked;
