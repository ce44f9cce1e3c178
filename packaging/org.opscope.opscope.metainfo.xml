<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.opscope.opscope</id>
  <name>opscope</name>
  <summary>See why a machine-learning model is slow</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0</project_license>
  <description>
    <p>
      Drop a profile from PyTorch, JAX, TensorFlow, ONNX Runtime, IREE, ruy, ND4J or torch_xla on the window, and see
      where the time went and what to try. Compare two runs, find the late rank of a job, and export any view as a
      figure for a report.
    </p>
  </description>
  <launchable type="desktop-id">opscope.desktop</launchable>
  <provides>
    <binary>opscope</binary>
    <mediatype>application/x-xspace</mediatype>
    <mediatype>application/x-iree-profile</mediatype>
    <mediatype>application/x-pytorch-trace</mediatype>
    <mediatype>application/x-opscope-digest</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
