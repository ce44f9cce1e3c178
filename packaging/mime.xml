<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-xspace">
    <comment>XLA profile</comment>
    <icon name="opscope"/>
    <glob pattern="*.xplane.pb"/>
    <glob pattern="*.xplane.pb.gz"/>
  </mime-type>
  <mime-type type="application/x-iree-profile">
    <comment>IREE profile bundle</comment>
    <icon name="opscope"/>
    <glob pattern="*.ireeprof"/>
    <glob pattern="*.ireeprof.gz"/>
  </mime-type>
  <mime-type type="application/x-pytorch-trace">
    <comment>PyTorch trace</comment>
    <icon name="opscope"/>
    <glob pattern="*.pt.trace.json"/>
    <glob pattern="*.pt.trace.json.gz"/>
  </mime-type>
  <mime-type type="application/x-opscope-digest">
    <comment>opscope digest</comment>
    <icon name="opscope"/>
    <glob pattern="*.opdigest"/>
  </mime-type>
</mime-info>
